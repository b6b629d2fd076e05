// Checks locks that are nested deeply, interleaved, hashed while held, moved while held, and waited on recursively.
public class LockShapes {
    static int nest(Object[] locks, int depth) {
        if (depth == 3000) {
            System.gc();
            int held = 0;
            for (Object lock : locks) held += Thread.holdsLock(lock) ? 1 : 0;
            return held;
        }
        synchronized (locks[depth % locks.length]) {
            return nest(locks, depth + 1);
        }
    }

    static boolean enteredByOther;

    public static void main(String[] args) throws Exception {
        for (int count : new int[] {1, 2, 7, 3000}) {
            Object[] locks = new Object[count];
            for (int i = 0; i < count; i++) locks[i] = new Object();
            System.out.println(nest(locks, 0) + " held, then " + Thread.holdsLock(locks[0]));
        }

        Object outer = new Object(), inner = new int[0];
        Thread other = new Thread(() -> {
            synchronized (outer) {
                enteredByOther = true;
                outer.notify();
            }
        });
        int hash;
        synchronized (outer) {
            synchronized (inner) {
                synchronized (outer) {
                    hash = outer.hashCode();
                    other.start();
                    while (other.getState() != Thread.State.BLOCKED) Thread.yield();
                    System.gc();
                    while (!enteredByOther) outer.wait();
                }
                System.out.println(Thread.holdsLock(outer) + " " + Thread.holdsLock(inner));
            }
        }
        other.join();
        System.out.println(Thread.holdsLock(outer) + " " + (hash == outer.hashCode()));
        try {
            inner.notifyAll();
        } catch (IllegalMonitorStateException e) {
            System.out.println(e);
        }
        try {
            synchronized (inner) {
                inner.wait(-1);
            }
        } catch (IllegalArgumentException e) {
            System.out.println(e);
        }
    }
}
