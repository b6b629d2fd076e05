// Checks that virtual threads leave their carriers while they hold, enter or wait on monitors. Each part has more
// threads waiting at once than there can be carriers.
import java.lang.management.ManagementFactory;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

public class VirtualMonitors {
    static final int CROWD = 300;
    static final ScopedValue<Integer> NUMBER = ScopedValue.newInstance();

    interface Task {
        void run(int number) throws Exception;
    }

    static List<Thread> start(int count, Task task) {
        List<Thread> threads = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            int number = i;
            threads.add(Thread.startVirtualThread(() -> {
                try {
                    task.run(number);
                } catch (Exception e) {
                    System.out.println(e);
                }
            }));
        }
        return threads;
    }

    static void join(List<Thread> threads) throws InterruptedException {
        for (Thread thread : threads) thread.join();
    }

    static void await(List<Thread> threads, Thread.State state) throws InterruptedException {
        for (Thread thread : threads) while (thread.getState() != state) Thread.sleep(1);
    }

    int total;

    synchronized void add(long amount, String text) {
        int before = total;
        if (amount % 3 == 0) Thread.yield();
        total = before + (int) amount + text.length();
    }

    public static void main(String[] args) throws Exception {
        CountDownLatch holding = new CountDownLatch(CROWD);
        AtomicInteger count = new AtomicInteger();
        join(start(CROWD, number -> ScopedValue.where(NUMBER, number).call(() -> {
            Object own = new Object();
            synchronized (own) {
                synchronized (own) {
                    holding.countDown();
                    holding.await();
                }
                if (Thread.holdsLock(own) && NUMBER.get() == number) count.incrementAndGet();
            }
            return Thread.holdsLock(own) ? count.decrementAndGet() : 0;
        })));
        System.out.println("held across a yield: " + count);

        VirtualMonitors shared = new VirtualMonitors();
        List<Thread> threads;
        synchronized (shared) {
            threads = start(CROWD, number -> {
                for (int i = 0; i < 12; i++) {
                    shared.add(i, "ab");
                    synchronized (shared) {
                        if (i % 4 == 0) Thread.yield();
                        shared.total++;
                    }
                }
            });
            await(threads, Thread.State.BLOCKED);
            System.gc();
            System.out.println("blocked in " + threads.get(0).getStackTrace()[0].getMethodName());
        }
        join(threads);
        System.out.println("total " + shared.total);

        Object gate = new Object();
        boolean[] open = {false};
        AtomicInteger interrupted = new AtomicInteger(), passed = new AtomicInteger();
        threads = start(CROWD, number -> {
            synchronized (gate) {
                try {
                    while (!open[0]) gate.wait(number % 2 == 0 ? 0 : 1_000_000);
                    passed.incrementAndGet();
                } catch (InterruptedException e) {
                    if (Thread.holdsLock(gate) && !Thread.interrupted()) interrupted.incrementAndGet();
                }
            }
        });
        for (int i = 0; i < CROWD; i++)
            await(threads.subList(i, i + 1), i % 2 == 0 ? Thread.State.WAITING : Thread.State.TIMED_WAITING);
        threads.subList(0, 50).forEach(Thread::interrupt);
        join(threads.subList(0, 50));
        synchronized (gate) {
            open[0] = true;
            gate.notifyAll();
        }
        join(threads);
        System.out.println(interrupted + " interrupted, " + passed + " passed");

        int[] turn = {0};
        join(start(8, number -> {
            for (int round = 0; round < 150; round++) {
                synchronized (turn) {
                    while (turn[0] % 8 != number) turn.wait(number % 3);
                    turn[0]++;
                    turn.notifyAll();
                }
            }
        }));
        System.out.println("turns " + turn[0]);

        Object[] locks = {new Object(), new Object()};
        Phaser both = new Phaser(2);
        await(start(2, number -> {
            synchronized (locks[number]) {
                both.arriveAndAwaitAdvance();
                synchronized (locks[1 - number]) {}
            }
        }), Thread.State.BLOCKED);
        System.out.println(Arrays.toString(ManagementFactory.getThreadMXBean().findDeadlockedThreads()));
    }
}
