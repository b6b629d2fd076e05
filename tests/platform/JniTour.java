import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;

// Goes through JNI's function table with jni_tour.c. Its output must equal java's.
public class JniTour {
    boolean z; byte b; char c; short s; int i; long j; float f; double d; Object l;
    static long total;
    static String label;
    static final AtomicInteger calls = new AtomicInteger();

    static class Base { String who() { return "base"; } }
    static class Derived extends Base { @Override String who() { return "derived"; } }
    static class Defined { @Override public String toString() { return "defined by " + getClass().getClassLoader().getName(); } }

    JniTour() { }
    JniTour(int i, double d) { this.i = i; this.d = d; }

    static String mix(boolean z, byte b, char c, short s, int i, long j, float f, double d, Object l) {
        return z + " " + b + " " + (int) c + " " + s + " " + i + " " + j + " " + f + " " + d + " " + l;
    }
    static void collect() { System.gc(); }
    static void fail() { throw new IllegalStateException("from Java"); }
    static int down(int n) { return recurse(n); }
    static void fromThread(String text) {
        Thread self = Thread.currentThread();
        if (self.getName().equals("attached") && self.isDaemon() && text.equals("hello")) calls.incrementAndGet();
    }

    static native byte narrow(int value);
    static native boolean truth(int value);
    static native float half(float value);
    static native String few(byte b, float f, char c, double d, long j, Object l);
    static native String spilled(int a, long b, float f, byte c, int d, short e, Object l, double x, long g, char h);
    static native String many(boolean z, byte b, char c, short s, int i, long j, float f, double d, Object l, float f2,
            double d2, float f3, double d3, float f4, double d4, float f5, int i2, long j2);
    static native int over(int a);
    static native int over(int[] a, String b);
    static native int größe_1();
    static native int registered(int a);
    static native void unregister();
    static native void missing(int a, String[] b);
    synchronized native boolean holdsOwnLock();
    native void fillFields();
    static native String[] callInThreeWays();
    static native String dispatch(Base object);
    static native JniTour construct();
    static native String strings(String text);
    static native void reverse(int[] values, boolean commit);
    static native long sumCritical(byte[] values);
    static native double[] region(double[] values, int start, int length);
    static native Object[] filled(int length, Object value);
    static native void store(Object[] array, int index, Object value);
    static native String references(Object object);
    static native void keep(Object strong, Object weak);
    static native String kept();
    static native Throwable caught();
    static native void raise(String className, String message);
    static native void lookUp(int what);
    static native int recurse(int n);
    static native boolean monitors(Object lock);
    static native ByteBuffer buffer();
    static native int firstByte(Object buffer);
    static native Object roundTrip(Object member);
    static native Class<?> define(ClassLoader loader, byte[] bytes);
    static native Object[] aboutClass(Class<?> type);
    static native void attachThreads(int count);

    static void attempt(Runnable action) {
        try {
            action.run();
            System.out.println("no exception");
        } catch (Throwable e) {
            System.out.println(e instanceof LinkageError && !(e instanceof UnsatisfiedLinkError) ? e.getClass() : e);
        }
    }

    static void linking() {
        System.out.println(narrow(0x1ff) + " " + truth(0x100) + " " + truth(1) + " " + half(5));
        System.out.println(few((byte) -1, 1.5f, '\uffff', -2.25, Long.MIN_VALUE, null));
        System.out.println(spilled(1, -2L << 40, 3.5f, (byte) -4, 5, (short) -6, "", 7.25, 8L << 40, '\uffff'));
        System.out.println(many(true, (byte) -2, 'x', (short) -4, 5, 6L << 40, 7, 8, "nine", 10, 11, 12, 13, 14, 15, 16, 17, 18));
        System.out.println(over(1) + " " + over(new int[3], "") + " " + größe_1() + " " + registered(20));
        System.out.println(new JniTour().holdsOwnLock());
        attempt(() -> missing(0, null));
        unregister();
        attempt(() -> registered(1));
    }

    static void members() throws Exception {
        JniTour t = new JniTour();
        t.fillFields();
        t.fillFields();
        System.out.println(mix(t.z, t.b, t.c, t.s, t.i, t.j, t.f, t.d, t.l == t) + " " + total + " " + label);
        for (String line : callInThreeWays()) System.out.println(line);
        System.out.println(dispatch(new Derived()));
        System.out.println(construct().i + " " + construct().d);
        Method method = Base.class.getDeclaredMethod("who");
        Field field = JniTour.class.getDeclaredField("total");
        System.out.println(roundTrip(method).equals(method) + " " + roundTrip(field).equals(field));
        byte[] bytes = JniTour.class.getResourceAsStream("JniTour$Defined.class").readAllBytes();
        Class<?> defined = define(new ClassLoader("mine", null) { }, bytes);
        System.out.println(defined.getClassLoader().getName() + " " + (defined == Defined.class));
        System.out.println(Arrays.toString(aboutClass(Integer.class)) + Arrays.toString(aboutClass(Runnable.class)));
        for (int what = 0; what < 5; what++) {
            int chosen = what;
            attempt(() -> lookUp(chosen));
        }
    }

    static void data() {
        System.out.println(strings("a\0é€\ud83d\ude00z"));
        int[] values = {1, 2, 3};
        reverse(values, false);
        System.out.print(Arrays.toString(values));
        reverse(values, true);
        System.out.println(Arrays.toString(values) + sumCritical(new byte[] {1, 2, -4}));
        System.out.println(Arrays.toString(region(new double[] {1, 2, 3, 4}, 1, 2)) + Arrays.toString(filled(2, "x")));
        attempt(() -> region(new double[2], 1, 2));
        attempt(() -> store(new String[1], 1, ""));
        try {
            store(new String[1], 0, 1);
        } catch (ArrayStoreException e) {
            System.out.println("not stored");
        }
        ByteBuffer buffer = buffer();
        System.out.println(buffer.capacity() + " " + buffer.get(1) + " " + firstByte(buffer.position(2).slice()) + " "
                + firstByte(ByteBuffer.allocate(1)) + " " + firstByte("no buffer"));
    }

    static void lifetimes() throws InterruptedException {
        System.out.println(references(new Object()));
        Object weak = new Object();
        WeakReference<Object> watcher = new WeakReference<>(weak);
        keep(new StringBuilder("strong"), weak);
        System.gc();
        System.out.println(kept() + " " + (watcher.get() == weak));
        weak = null;
        System.gc();
        System.out.println(kept());
        System.out.println(caught());
        attempt(() -> raise("java/io/IOException", "from C"));
        attempt(() -> raise("java/lang/ArithmeticException", null));
        System.out.println(recurse(100) + " " + monitors(new Object()));
        try {
            recurse(-1);
        } catch (StackOverflowError e) {
            System.out.println("overflow");
        }
        attachThreads(4);
        System.out.println(calls);
    }

    public static void main(String[] args) throws Exception {
        System.loadLibrary("jni_tour");
        linking();
        members();
        data();
        lifetimes();
    }
}
