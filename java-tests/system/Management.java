// Checks ManagementFactory's beans: runtime, memory, collectors, classes, threads, deadlocks and the platform server.
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.Arrays;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;
import javax.management.ObjectName;

public class Management {
    static long collections() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream().mapToLong(b -> b.getCollectionCount()).sum();
    }

    static Thread daemon(String name, Runnable body) {
        Thread thread = new Thread(body, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }

    static void meet(CountDownLatch latch) {
        latch.countDown();
        while (latch.getCount() > 0) Thread.yield();
    }

    static void deadlock() throws InterruptedException {
        var threads = ManagementFactory.getThreadMXBean();
        System.out.println(threads.findDeadlockedThreads());
        Object monitor = new Object();
        ReentrantLock lock = new ReentrantLock();
        CountDownLatch both = new CountDownLatch(2);
        daemon("first", () -> { synchronized (monitor) { meet(both); lock.lock(); } });
        daemon("second", () -> { lock.lock(); meet(both); synchronized (monitor) { lock.unlock(); } });
        while (threads.findDeadlockedThreads() == null) Thread.sleep(5);
        System.out.println(threads.findMonitorDeadlockedThreads());
        Arrays.stream(threads.getThreadInfo(threads.findDeadlockedThreads(), true, true))
                .map(info -> info.getThreadName() + " " + info.getThreadState() + " on " + info.getLockInfo().getClassName()
                        + " of " + info.getLockOwnerName() + " holding " + info.getLockedMonitors().length + " and "
                        + info.getLockedSynchronizers().length)
                .sorted().forEach(System.out::println);
    }

    static synchronized void showHeldMonitors() {
        synchronized (System.out) {
            long[] self = {Thread.currentThread().getId()};
            for (var monitor : ManagementFactory.getThreadMXBean().getThreadInfo(self, true, false)[0].getLockedMonitors())
                System.out.println(monitor.getClassName() + " in " + monitor.getLockedStackFrame().getMethodName());
        }
    }

    public static void main(String[] args) throws Exception {
        var runtime = ManagementFactory.getRuntimeMXBean();
        System.out.println((runtime.getPid() == ProcessHandle.current().pid()) + " " + (runtime.getUptime() >= 0) + " "
                + (Math.abs(System.currentTimeMillis() - runtime.getUptime() - runtime.getStartTime()) < 60_000));
        var heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage();
        System.out.println(heap.getUsed() <= heap.getCommitted() && heap.getMax() > 0);
        long before = collections();
        System.gc();
        System.out.println(collections() > before);
        System.out.println(ManagementFactory.getMemoryPoolMXBeans().stream()
                .allMatch(pool -> pool.getPeakUsage().getUsed() >= 0 && pool.getMemoryManagerNames() != null));
        System.out.println(ManagementFactory.getClassLoadingMXBean().getLoadedClassCount() > 300);
        var system = (com.sun.management.OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
        System.out.println(system.getAvailableProcessors() > 0 && system.getTotalMemorySize() > 0);

        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long allocated = threads.getCurrentThreadAllocatedBytes();
        byte[] block = new byte[1 << 20];
        System.out.println((threads.getCurrentThreadAllocatedBytes() - allocated >= block.length) + " "
                + (threads.getCurrentThreadCpuTime() > 0) + " " + threads.getThreadInfo(Long.MAX_VALUE));
        ThreadInfo self = threads.getThreadInfo(Thread.currentThread().getId(), 100);
        System.out.println(self.getThreadName() + " " + self.getStackTrace()[self.getStackTrace().length - 1]);
        synchronized (args) { showHeldMonitors(); }
        deadlock();
        System.out.println(Arrays.stream(threads.dumpAllThreads(false, false)).anyMatch(i -> i.getThreadName().equals("first")));

        var server = ManagementFactory.getPlatformMBeanServer();
        System.out.println(server.getAttribute(new ObjectName("java.lang:type=Runtime"), "SpecVersion"));
        System.out.println(server.getAttribute(new ObjectName("java.lang:type=Memory"), "HeapMemoryUsage").getClass());
    }
}
