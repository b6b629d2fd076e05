// Checks that virtual threads which follow one another start clean, are not listed, and can start and wait for each other.
import java.util.concurrent.*;
import java.util.concurrent.atomic.AtomicInteger;

public class VirtualCrowd {
    static final ThreadLocal<String> MARK = new ThreadLocal<>();

    static int leaves(ExecutorService executor, int depth) throws Exception {
        if (depth == 0) return 1;
        Future<Integer> left = executor.submit(() -> leaves(executor, depth - 1));
        return leaves(executor, depth - 1) + left.get();
    }

    public static void main(String[] args) throws Exception {
        AtomicInteger clean = new AtomicInteger();
        for (int i = 0; i < 200; i++) {
            Thread.ofVirtual().start(() -> {
                if (MARK.get() == null && !Thread.currentThread().isInterrupted()) clean.incrementAndGet();
                MARK.set("used");
                Thread.currentThread().interrupt();
            }).join();
        }
        Thread.ofVirtual().start(() -> System.out.println("listed: " + Thread.getAllStackTraces().containsKey(Thread.currentThread()))).join();
        try (ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor()) {
            System.out.println(clean + " " + leaves(executor, 8));
        }
    }
}
