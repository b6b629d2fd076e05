// Two virtual threads pass a number back and forth.
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;

public class HandOff {
    static ThreadFactory virtualThreads() throws ReflectiveOperationException {
        Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
        return (ThreadFactory) Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(builder);
    }

    static void play(SynchronousQueue<Integer> in, SynchronousQueue<Integer> out, int rounds, boolean serves) {
        try {
            if (serves) out.put(0);
            for (int round = 1; round <= rounds; round++) {
                int number = in.take();
                if (serves && round == rounds) System.out.println(number);
                else out.put(number + 1);
            }
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    public static void main(String[] args) throws Exception {
        int rounds = 200_000 * (args.length > 0 ? Integer.parseInt(args[0]) : 1);
        SynchronousQueue<Integer> there = new SynchronousQueue<>(), back = new SynchronousQueue<>();
        Thread server = virtualThreads().newThread(() -> play(back, there, rounds, true));
        virtualThreads().newThread(() -> play(there, back, rounds, false)).start();
        server.start();
        server.join();
    }
}
