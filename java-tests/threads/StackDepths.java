// Checks that a thread's stack size is honoured, and that an overflow can be caught in any thread.
public class StackDepths {
    static int deepest;

    static void overflow(int depth) {
        deepest = depth;
        overflow(depth + 1);
    }

    static int depthWith(long stackSize) throws InterruptedException {
        Thread thread = new Thread(null, () -> {
            try {
                overflow(0);
            } catch (StackOverflowError expected) {
                // `deepest` has the answer.
            }
        }, "deep", stackSize);
        thread.start();
        thread.join();
        return deepest;
    }

    public static void main(String[] args) throws Exception {
        System.out.println(depthWith(1) > 100);
        System.out.println(depthWith(0) > 8000);
        System.out.println(depthWith(32 << 20) > 250_000);
        System.out.println(depthWith(0) < depthWith(32 << 20) / 2);
    }
}
