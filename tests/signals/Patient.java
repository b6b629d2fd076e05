// Says "ready", and then waits to be signalled. With the argument "deadlock", it first ties three threads in a knot.
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.ReentrantLock;

public class Patient {
    static void knot() {
        Object first = new Object();
        StringBuilder second = new StringBuilder();
        ReentrantLock third = new ReentrantLock();
        CountDownLatch holding = new CountDownLatch(3);
        Runnable meet = () -> {
            holding.countDown();
            while (holding.getCount() > 0) Thread.yield();
        };
        Thread[] threads = {
            new Thread(() -> { synchronized (first) { meet.run(); synchronized (second) {} } }, "one"),
            new Thread(() -> { synchronized (second) { meet.run(); third.lock(); } }, "two"),
            new Thread(() -> { third.lock(); meet.run(); synchronized (first) {} }, "three"),
        };
        for (Thread thread : threads) thread.start();
        while (threads[0].getState() != Thread.State.BLOCKED || !third.hasQueuedThreads()
               || threads[1].getState() != Thread.State.WAITING || threads[2].getState() != Thread.State.BLOCKED)
            Thread.yield();
    }

    public static void main(String[] args) throws Exception {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook ran")));
        if (args[0].equals("deadlock")) knot();
        System.out.println("ready");
        while (args[0].equals("busy")) {}
        Thread.sleep(60_000);
    }
}
