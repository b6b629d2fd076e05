// Checks hot throws whose handlers lie in the same optimised code: the choice of handler, finally, locks and null.
public class ThrownToHandlers {
    static class Base extends RuntimeException {
        Base() { super(null, null, false, false); }
    }
    static class Leaf extends Base { }
    static final Base BASE = new Base();
    static final Leaf LEAF = new Leaf();
    static final Base[] ANY = {BASE, LEAF, null};
    static final Object LOCK = new Object();
    static int finished;

    static int check(int value) {
        switch (value % 7) {
        case 0: throw BASE;
        case 1: throw LEAF;
        case 2: throw new Leaf();
        case 3: throw ANY[value % 3];
        default: return value;
        }
    }
    static int withFinally(int value) {
        try {
            return check(value);
        } finally {
            finished++;
        }
    }
    static synchronized int inLockedMethod(int value) { return check(value); }
    static int inLockedBlock(int value) {
        synchronized (LOCK) {
            return check(value);
        }
    }
    static int rethrowing(int value) {
        try {
            return check(value);
        } catch (Leaf e) {
            throw BASE;
        }
    }
    public static void main(String[] args) {
        long sum = 0;
        for (int i = 0; i < 30_000; i++) {
            int before = 0;
            try {
                try {
                    before = i;
                    sum += 3L * i + (i % 5 == 0 ? check(i) : i % 5 == 1 ? withFinally(i) : i % 5 == 2 ? inLockedMethod(i)
                                     : i % 5 == 3 ? inLockedBlock(i) : rethrowing(i));
                    before = -1;
                } catch (Leaf e) {
                    sum ^= e == LEAF ? before : 11;
                }
            } catch (Base e) {
                sum = 3 * sum + before;
            } catch (NullPointerException e) {
                sum -= before;
            }
        }
        System.out.println(sum + " " + finished + " " + Thread.holdsLock(LOCK) + " " + Thread.holdsLock(ThrownToHandlers.class));
    }
}
