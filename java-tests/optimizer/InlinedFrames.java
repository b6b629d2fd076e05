/** Inlined methods still have frames, handlers and locks, and a running loop keeps its values as its code changes. */
public class InlinedFrames {
    static final InlinedFrames SHARED = new InlinedFrames();
    static int finished;

    synchronized int inner(int i) {
        if (i % 2500 == 2499) throw new IllegalStateException("at " + i + ", locked " + Thread.holdsLock(this));
        return 100 / (i % 3100 - 3099);
    }

    static synchronized int middle(int i) {
        try {
            return i + SHARED.inner(i);
        } finally {
            finished++;
        }
    }

    static long outer(long pushed, int i) {
        try {
            return pushed + middle(i);
        } catch (IllegalStateException | ArithmeticException e) {
            System.out.println(e + ", still locked " + (Thread.holdsLock(SHARED) || Thread.holdsLock(InlinedFrames.class)));
            for (StackTraceElement frame : e.getStackTrace()) System.out.println("  " + frame);
            return pushed;
        }
    }

    static synchronized double nested(int size) {
        long a = 1, b = 2, c = 3;
        double sum = 0;
        String label = "x";
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < size; j++) {
                for (int k = 0; k < size * 4; k++) {
                    long first = a;
                    a = b;
                    b = c;
                    c = first + k;
                }
                if (i == size - 2 && j == 3) label += a;
                sum += b / 3.0;
            }
        }
        System.out.println(label + " " + a + " " + b + " " + c + " " + Thread.holdsLock(InlinedFrames.class));
        return sum;
    }

    static int depth(int n) {
        return depth(n + 1) + 1;
    }

    static final int[] SQUARES = new int[9000];

    static {
        for (int i = 0; i < SQUARES.length; i++) SQUARES[i] = SHARED.square(i);
    }

    int square(int i) {
        return i * i + finished++ % 2;
    }

    public static void main(String[] args) {
        long total = SQUARES[8999];
        for (int i = 0; i < 8000; i++) total += outer(total % 7, i);
        System.out.println(total + " " + finished + " " + nested(30));
        for (int i = 0; i < 3; i++) {
            try {
                depth(0);
            } catch (StackOverflowError e) {
                System.out.println("overflow in " + e.getStackTrace()[5].getMethodName());
            }
        }
    }
}
