// Checks that a virtual thread's frames survive yields whole: values of every kind, hot and deep code, collections,
// exceptions, reflection, stack traces and pinning.
import java.lang.reflect.Method;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.concurrent.locks.LockSupport;

public class VirtualFrames {
    record Pair(int number, String text) {}

    static long mix(int depth, long seed) {
        double half = seed / 2.0;
        Pair pair = new Pair(depth, "d" + depth);
        int[] cells = {depth, (int) seed};
        if (depth % 5 == 0) Thread.yield();
        long below = depth == 0 ? 1 : seed * 3 + mix(depth - 1, seed + pair.number());
        if (depth % 7 == 0) Thread.yield();
        return below + (long) half + pair.text().length() + cells[0] + cells[1];
    }

    static int throwAfterYield(int depth) {
        try {
            if (depth > 0) return throwAfterYield(depth - 1);
            Thread.yield();
            throw new IllegalStateException("bottom");
        } finally {
            Thread.yield();
        }
    }

    public static int awaitReflectively(CountDownLatch arrived) throws InterruptedException {
        arrived.countDown();
        arrived.await();
        return 1;
    }

    static class Slow {
        static final String NAME;
        static {
            Thread.yield();
            LockSupport.parkNanos(1_000_000);
            NAME = "initialised on a virtual thread: " + Thread.currentThread().isVirtual();
        }
    }

    static void parkHere(AtomicBoolean done) {
        while (!done.get()) LockSupport.park();
    }

    static String names(StackTraceElement[] trace) {
        return Arrays.stream(trace).map(StackTraceElement::getMethodName)
                .filter(name -> !name.startsWith("lambda") && !name.equals("getStackTrace")).toList().toString();
    }

    static <T> List<T> onEach(int count, Callable<T> task) throws Exception {
        List<T> results = new ArrayList<>();
        try (ExecutorService executor = Executors.newVirtualThreadPerTaskExecutor()) {
            for (Future<T> future : executor.invokeAll(Collections.nCopies(count, task))) results.add(future.get());
        }
        return results;
    }

    public static void main(String[] args) throws Exception {
        System.out.println(new HashSet<>(onEach(60, () -> mix(40, 9))) + " " + mix(40, 9));
        System.out.println(onEach(2, () -> mix(600, 1)));
        System.out.println(new HashSet<>(onEach(40, () -> {
            try {
                return "returned " + throwAfterYield(8);
            } catch (IllegalStateException e) {
                return e.getMessage() + " " + e.getStackTrace()[8].getMethodName();
            }
        })));

        // More threads than there can be carriers all wait within a reflective call.
        Method method = VirtualFrames.class.getMethod("awaitReflectively", CountDownLatch.class);
        method.invoke(null, new CountDownLatch(1));
        CountDownLatch arrived = new CountDownLatch(300);
        System.out.println(onEach(300, () -> method.invoke(null, arrived)).size());

        System.out.println(onEach(3, () -> Slow.NAME));
        System.out.println(onEach(1, () -> names(new Throwable().getStackTrace())));
        System.out.println(onEach(1, () -> StackWalker.getInstance().walk(frames -> frames.count())));

        AtomicBoolean done = new AtomicBoolean();
        Thread parked = Thread.startVirtualThread(() -> parkHere(done));
        while (parked.getState() != Thread.State.WAITING) Thread.sleep(1);
        System.gc();
        System.out.println(names(parked.getStackTrace()));
        done.set(true);
        LockSupport.unpark(parked);
        parked.join();
        System.out.println(parked.getState() + " " + parked.getStackTrace().length);

        System.out.println(onEach(1, () -> {
            try {
                return "" + descend(1);
            } catch (StackOverflowError e) {
                Thread.yield();
                return "overflowed";
            }
        }));
    }

    static long descend(int depth) {
        if (depth % 4096 == 0) Thread.yield();
        return descend(depth + 1) + 1;
    }
}
