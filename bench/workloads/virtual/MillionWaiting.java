// options: -Xmx2g
// Has a million virtual threads wait at once, across a collection.
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadFactory;

public class MillionWaiting {
    static ThreadFactory virtualThreads() throws ReflectiveOperationException {
        Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
        return (ThreadFactory) Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(builder);
    }

    public static void main(String[] args) throws Exception {
        int count = 1_000_000 * (args.length > 0 ? Integer.parseInt(args[0]) : 1);
        ThreadFactory factory = virtualThreads();
        CountDownLatch arrived = new CountDownLatch(count), gate = new CountDownLatch(1), left = new CountDownLatch(count);
        for (int i = 0; i < count; i++) {
            factory.newThread(() -> {
                arrived.countDown();
                try {
                    gate.await();
                } catch (InterruptedException e) {
                    throw new IllegalStateException(e);
                }
                left.countDown();
            }).start();
        }
        arrived.await();
        System.gc();
        gate.countDown();
        left.await();
        System.out.println(count);
    }
}
