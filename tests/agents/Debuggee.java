import java.util.ArrayList;
import java.util.List;

/** The program that Debugger examines. It finds lines by the comments at their ends. */
public class Debuggee {
    static final Object LOCK = new Object();
    static volatile boolean isHot, isContended;
    static int total;
    int field;

    static int square(int x) {
        int result = x * x; // square
        return result;
    }

    static void stepping() {
        int a = 3; // stepping
        long b = square(a);
        String text = "b is " + b;
        List<String> list = new ArrayList<>();
        list.add(text);
        double c = square(a + 1) / 2.0;
        System.out.println(list + " " + a + " " + c); // locals
    }

    void fields() {
        field = 5;
        total += field;
    }

    static void fail(int depth) {
        if (depth == 0)
            throw new IllegalStateException("deep");
        fail(depth - 1);
    }

    static void exceptions() {
        try {
            fail(2);
        } catch (IllegalStateException caught) {
            total++;
        }
    }

    static synchronized int counted(int x) {
        total += x;
        return total; // counted
    }

    static String version() {
        return "version-old"; // version
    }

    static void monitors() throws Exception {
        Thread other = new Thread(() -> {
            synchronized (LOCK) {
                LOCK.notify();
            }
        }, "contender");
        synchronized (LOCK) {
            other.start();
            while (!isContended || other.getState() != Thread.State.BLOCKED)
                Thread.sleep(1);
            LOCK.wait(); // monitors
        }
        other.join();
    }

    static int rare(int round) {
        return round; // rare
    }

    static int middle(int round, int unused) {
        int doubled = 2 * round;
        int result = rare(round);
        return result + doubled;
    }

    static void arm() {}

    // Its frames are optimised by the time that the debugger sets a breakpoint in `rare`.
    static void hot() {
        long sum = 0;
        String dead = "never read";
        for (int round = 0; round < 300_000; round++) {
            if (round % 1000 == 0)
                Pause.at(round);
            sum += middle(round, 7);
        }
        System.out.println("sum " + sum);
    }

    static class Pause {
        static void at(int round) {
            if (round == 299_000)
                arm(); // arm
        }
    }

    static int divide(int by) {
        Debuggee unescaped = new Debuggee();
        unescaped.field = by;
        int before = unescaped.field + 1;
        return 1000 / by;
    }

    static void hotException() {
        long sum = 0;
        for (int round = 200_000; round >= 0; round--)
            sum += divide(round);
        System.out.println("quotients " + sum);
    }

    static void spin() {
        boolean goesOn = true;
        for (int round = 0; goesOn; round++) {
            if (round == 300_000)
                isHot = true;
        }
        System.out.println("let go");
    }

    static void inOtherThread() {
        int local = 5;
        total = local; // other
    }

    // It is a virtual thread on a JDK that has them.
    static void otherThread() throws Exception {
        Runnable work = Debuggee::inOtherThread;
        Thread other = new Thread(work);
        if (Runtime.version().feature() >= 21)
            other = (Thread) Thread.class.getMethod("startVirtualThread", Runnable.class).invoke(null, work);
        else
            other.start();
        other.join();
    }

    static int fibonacci(int n) {
        return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
    }

    static void recurse() {
        System.out.println(fibonacci(90)); // recurse
    }

    public static void main(String[] arguments) throws Exception {
        Debuggee[] kept = {new Debuggee(), new Debuggee()};
        stepping();
        kept[0].fields();
        exceptions();
        System.out.println("counted " + counted(10) + " " + counted(100));
        System.out.println(version() + " " + version());
        monitors();
        hot();
        hotException();
        spin();
        recurse();
        otherThread();
        System.out.println(kept.length); // end
    }
}
