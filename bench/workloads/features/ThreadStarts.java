// Starts and joins short-lived threads, ten at a time.
import java.util.concurrent.atomic.AtomicInteger;

public class ThreadStarts {
    public static void main(String[] args) throws Throwable {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        AtomicInteger finished = new AtomicInteger();
        Thread[] threads = new Thread[10];
        for (int round = 0; round < 250 * scale; round++) {
            for (int i = 0; i < threads.length; i++) (threads[i] = new Thread(finished::incrementAndGet)).start();
            for (Thread thread : threads) thread.join();
        }
        System.out.println(finished);
    }
}
