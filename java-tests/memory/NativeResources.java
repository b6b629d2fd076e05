// options: -Xmx32m
// Checks that cleaners run, and that direct buffers and interned strings far beyond the limit are collected.
import java.lang.ref.Cleaner;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

public class NativeResources {
    public static void main(String[] args) throws Exception {
        Cleaner cleaner = Cleaner.create();
        CountDownLatch cleaned = new CountDownLatch(100);
        for (int i = 0; i < 100; i++) cleaner.register(new Object(), cleaned::countDown);
        while (!cleaned.await(10, TimeUnit.MILLISECONDS)) System.gc();
        System.out.println("cleaned");

        long sum = 0;
        for (int i = 0; i < 100; i++) sum += ByteBuffer.allocateDirect(1 << 20).putInt(1000, i).getInt(1000);
        System.out.println(sum);

        String padding = "x".repeat(4000);
        String kept = (padding + "kept").intern();
        WeakReference<String> dropped = new WeakReference<>((padding + "dropped").intern());
        for (int i = 0; i < 12_000; i++) sum += (i + padding).intern().length();
        System.gc();
        System.out.println(sum + " " + (kept == (padding + "kept").intern()) + " " + dropped.get());
    }
}
