// Two threads take turns through wait and notify.
public class HandOffs {
    static final Object LOCK = new Object();
    static int turn;

    static void play(int side, int rounds) {
        synchronized (LOCK) {
            for (int i = 0; i < rounds; i++) {
                try {
                    while (turn % 2 != side) LOCK.wait();
                } catch (InterruptedException e) {
                    return;
                }
                turn++;
                LOCK.notify();
            }
        }
    }

    public static void main(String[] args) throws Throwable {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        Thread other = new Thread(() -> play(1, 10000 * scale));
        other.start();
        play(0, 10000 * scale);
        other.join();
        System.out.println(turn);
    }
}
