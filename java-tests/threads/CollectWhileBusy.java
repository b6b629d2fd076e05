// Checks that threads in tight loops, in blocking reads and asleep do not hold up collections, and keep their objects.
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;

public class CollectWhileBusy {
    static volatile boolean stop;
    static final CountDownLatch ready = new CountDownLatch(4);
    static final String[] results = new String[4];

    interface Job {
        void run() throws Exception;
    }

    static Thread start(int index, Job job) {
        Thread thread = new Thread(() -> {
            StringBuilder own = new StringBuilder("kept ").append(index);
            ready.countDown();
            try {
                job.run();
            } catch (Exception e) {
                own.append(' ').append(e.getClass().getSimpleName());
            }
            results[index] = own.toString();
        });
        thread.start();
        return thread;
    }

    static int recurse(int depth) {
        return depth == 0 || stop ? 1 : recurse(depth - 1) + recurse(depth - 1);
    }

    public static void main(String[] args) throws Exception {
        Thread endless = new Thread(() -> {
            for (;;) {}
        });
        endless.setDaemon(true);
        endless.start();
        Pipe pipe = Pipe.open();
        List<Thread> threads = new ArrayList<>();
        threads.add(start(0, () -> {
            while (!stop) {}
        }));
        threads.add(start(1, () -> recurse(100)));
        threads.add(start(2, () -> pipe.source().read(ByteBuffer.allocate(1))));
        threads.add(start(3, () -> Thread.sleep(Long.MAX_VALUE)));
        ready.await();
        for (int i = 0; i < 5; i++) System.gc();
        stop = true;
        threads.get(2).interrupt();
        pipe.sink().close(); // JDK 21's pipes miss an interrupt that comes just before the read begins
        threads.get(3).interrupt();
        for (Thread thread : threads) thread.join();
        System.out.println(String.join("\n", results));
    }
}
