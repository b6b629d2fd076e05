/** The program beside the native agent in tour.c. */
public class Toured {
    static Toured first = new Toured(new Toured(null));
    final Toured next;
    int number = 42;

    Toured(Toured next) { this.next = next; }

    static native void examine(Object lock);

    static native void tag(Object object, long tag);

    static native long freed();

    // The agent has set this prefix, and defines the function of `wrapped`.
    static native int agent_wrapped();

    static int wrapped() { return agent_wrapped() + 1; }

    public static void main(String[] arguments) throws Exception {
        System.load(arguments[0]);
        Thread thread = new Thread(() -> {}, "toured");
        thread.start();
        thread.join();
        Object lock = new Object();
        synchronized (lock) {
            synchronized (lock) {
                examine(lock);
            }
        }
        tag(new int[1], 99);
        while (freed() == 0) {
            System.gc();
            Thread.sleep(5);
        }
        System.out.println(freed() + " " + wrapped() + " " + System.getProperty("java.library.path"));
    }
}
