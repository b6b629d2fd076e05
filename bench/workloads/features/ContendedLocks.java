// Four threads fight over a monitor and a ReentrantLock.
import java.util.concurrent.locks.ReentrantLock;

public class ContendedLocks {
    static long guarded, locked;

    public static void main(String[] args) throws Throwable {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        Object monitor = new Object();
        ReentrantLock lock = new ReentrantLock();
        Thread[] threads = new Thread[4];
        for (int t = 0; t < threads.length; t++) {
            threads[t] = new Thread(() -> {
                for (int i = 0; i < 400000 * scale; i++) {
                    synchronized (monitor) { guarded += i; }
                    if (i % 4 != 0) continue;
                    lock.lock();
                    try { locked++; } finally { lock.unlock(); }
                }
            });
            threads[t].start();
        }
        for (Thread thread : threads) thread.join();
        System.out.println(guarded + " " + locked);
    }
}
