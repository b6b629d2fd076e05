// options: -Xmx24m
// Checks that soft references give way before memory runs out, and that several threads can exhaust it and go on.
import java.lang.ref.SoftReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

public class OutOfMemoryInThreads {
    static final AtomicInteger caught = new AtomicInteger();

    static void fill() {
        for (Object[] chain = null;;) chain = new Object[] {chain, new long[2000]};
    }

    public static void main(String[] args) throws Exception {
        List<SoftReference<byte[]>> cache = new ArrayList<>();
        for (int i = 0; i < 400; i++) cache.add(new SoftReference<>(new byte[200_000]));
        System.out.println("the first is gone: " + (cache.get(0).get() == null));

        Thread[] threads = new Thread[3];
        java.util.concurrent.Phaser together = new java.util.concurrent.Phaser(threads.length);
        for (int i = 0; i < threads.length; i++) {
            threads[i] = new Thread(() -> {
                together.arrive();
                while (together.getPhase() == 0) Thread.yield();
                try {
                    fill();
                } catch (OutOfMemoryError e) {
                    caught.incrementAndGet();
                }
            });
        }
        caught.get();
        for (Thread thread : threads) thread.start();
        for (Thread thread : threads) thread.join();
        System.out.println("caught " + caught + ", then " + new byte[12 << 20].length);
        System.out.println("the last is gone: " + (cache.get(399).get() == null));
    }
}
