// ThreadInfo names the owner of the monitor that a thread waits on.
import java.lang.management.*;

public class AwaitedOwner {
    public static void main(String[] args) throws Exception {
        Object lock = new Object();
        Thread waiter = new Thread(() -> {
            synchronized (lock) {
                try { lock.wait(); } catch (InterruptedException e) { System.out.println("interrupted"); }
            }
        });
        waiter.start();
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        while (waiter.getState() != Thread.State.WAITING) Thread.sleep(1);
        synchronized (lock) {
            System.out.println(threads.getThreadInfo(waiter.getId()).getLockOwnerName() + " " + threads.findMonitorDeadlockedThreads());
        }
        System.out.println(threads.getThreadInfo(waiter.getId()).getLockOwnerName());
        waiter.interrupt();
    }
}
