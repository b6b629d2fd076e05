// Starts a million virtual threads, and joins them.
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.LongAdder;

public class StartAndJoin {
    static ThreadFactory virtualThreads() throws ReflectiveOperationException {
        Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
        return (ThreadFactory) Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(builder);
    }

    public static void main(String[] args) throws Exception {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        ThreadFactory factory = virtualThreads();
        LongAdder sum = new LongAdder();
        Thread[] threads = new Thread[1_000_000 * scale];
        for (int i = 0; i < threads.length; i++) {
            int number = i;
            threads[i] = factory.newThread(() -> sum.add(number));
            threads[i].start();
        }
        for (Thread thread : threads) thread.join();
        System.out.println(sum);
    }
}
