import java.util.ArrayList;
import java.util.List;

/** A loop that waits on a field that is not volatile still ends. The reference's JIT need not let it. */
public class PlainFlags {
    static boolean done;
    static Object result;
    static final int[] TURN = {0};
    static final List<String> MAIL = new ArrayList<>();

    static void await(String what, Runnable wait, Runnable release) throws InterruptedException {
        Thread waiter = new Thread(wait);
        waiter.setDaemon(true);
        waiter.start();
        Thread.sleep(30);
        release.run();
        waiter.join(30_000);
        System.out.println(what + (waiter.isAlive() ? " is still waiting" : " has ended"));
    }

    public static void main(String[] args) throws InterruptedException {
        await("flag", () -> { for (long spins = 0; !done; spins++) Thread.onSpinWait(); }, () -> done = true);
        await("reference", () -> { while (result == null) {} }, () -> result = "");
        await("element", () -> { while (TURN[0] % 2 == 0) {} }, () -> TURN[0]++);
        await("list", () -> { while (MAIL.isEmpty()) {} }, () -> MAIL.add("x"));
    }
}
