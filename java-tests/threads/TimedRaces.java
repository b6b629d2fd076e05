// Checks that no wake-up is lost when time-outs, interrupts, notifications and unparks race.
import java.util.concurrent.locks.LockSupport;

public class TimedRaces {
    static final int CONSUMERS = 6, ITEMS = 3000;
    static final Object lock = new Object();
    static int available, taken;
    static volatile int turn;

    static void consume(long timeout) {
        for (;;) {
            synchronized (lock) {
                while (available == 0 && taken < ITEMS) {
                    try {
                        lock.wait(timeout);
                    } catch (InterruptedException e) {
                        if (!Thread.holdsLock(lock)) throw new AssertionError("interrupted without the lock");
                    }
                }
                if (taken == ITEMS) return;
                available--;
                if (++taken == ITEMS) lock.notifyAll();
            }
        }
    }

    static void takeTurns(int first, Thread[] pair) {
        for (int i = first; i < ITEMS; i += 2) {
            while (turn != i) LockSupport.park();
            turn = i + 1;
            LockSupport.unpark(pair[1 - first]);
        }
    }

    public static void main(String[] args) throws Exception {
        Thread[] consumers = new Thread[CONSUMERS];
        for (int i = 0; i < CONSUMERS; i++) {
            long timeout = i % 2;
            consumers[i] = new Thread(() -> consume(timeout));
            consumers[i].start();
        }
        for (int i = 0; i < ITEMS; i++) {
            synchronized (lock) {
                available++;
                lock.notify();
            }
            if (i % 3 == 0) consumers[i / 3 % CONSUMERS].interrupt();
            if (i % 16 == 0) Thread.yield();
        }
        for (Thread consumer : consumers) consumer.join();
        System.out.println("taken " + taken + ", left " + available);

        Thread[] pair = {Thread.currentThread(), null};
        pair[1] = new Thread(() -> takeTurns(1, pair));
        pair[1].start();
        takeTurns(0, pair);
        pair[1].join();
        System.out.println("turns " + turn);
    }
}
