// Checks what reflection throws, and says, for wrong receivers, arguments, fields and array elements.
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;

public class BadCalls {
    interface Action { Object run() throws Throwable; }
    static abstract class Shape { Shape() { } }
    static class Broken { static int value = 1 / 0; static void touch() { } }
    record Point(int x) { }

    public int number = 7;
    public final Object fixed = "fixed";
    volatile long big;
    char letter = 'a';
    String text;
    static final Object CONSTANT = "constant";
    static double shared;

    BadCalls() { }
    BadCalls(long value) { if (value < 0) throw new ClassCastException("own"); }
    long widen(long value) { return value; }
    static int[] same(int[] values) { return values; }
    void fail() { throw new NullPointerException("own"); }

    static void show(Action action) {
        try {
            System.out.println(Arrays.deepToString(new Object[] {action.run()}));
        } catch (Throwable e) {
            Throwable cause = e.getCause();
            // A NullPointerException's text tells of the JDK's own code.
            boolean plain = !(e instanceof NullPointerException) && !(cause instanceof NullPointerException);
            System.out.println((plain ? e : e.getClass()) + " <- " + (cause == null ? null : cause.getClass()));
        }
    }

    static void methods(BadCalls self) throws Exception {
        Method widen = BadCalls.class.getDeclaredMethod("widen", long.class);
        for (Object value : new Object[] {1L, 'a', (byte) -1, 1.5, true, "1", null}) show(() -> widen.invoke(self, value));
        show(() -> widen.invoke(self));
        show(() -> widen.invoke("other", 1));
        show(() -> widen.invoke(null, 1));
        show(() -> BadCalls.class.getDeclaredMethod("same", int[].class).invoke("ignored", new int[] {1}));
        show(() -> BadCalls.class.getDeclaredMethod("same", int[].class).invoke(null, new long[0]));
        show(() -> BadCalls.class.getDeclaredMethod("fail").invoke(self));
        show(() -> Broken.class.getDeclaredMethod("touch").invoke(null));
        show(() -> Comparable.class.getMethod("compareTo", Object.class).invoke("a", "b"));
        show(() -> Class.class.getMethod("forName", String.class).invoke(null, "BadCalls$Point"));
        show(() -> String.class.getDeclaredMethod("isLatin1").invoke(""));
        show(() -> BadCalls.class.getDeclaredConstructor(long.class).newInstance(-1));
        show(() -> BadCalls.class.getDeclaredConstructor(long.class).newInstance("1"));
        show(() -> BadCalls.class.getDeclaredConstructor(long.class).newInstance());
        show(() -> Shape.class.getDeclaredConstructor().newInstance());
    }

    static void fields(BadCalls self, boolean accessible) throws Exception {
        for (String name : new String[] {"number", "fixed", "big", "letter", "text", "CONSTANT", "shared"}) {
            Field field = BadCalls.class.getDeclaredField(name);
            field.setAccessible(accessible);
            show(() -> field.get(self));
            show(() -> field.getLong(self));
            show(() -> field.get("other"));
            show(() -> field.get(null));
            for (Object value : new Object[] {3, "text", null}) show(() -> { field.set(self, value); return field.get(self); });
            show(() -> { field.setChar(self, 'b'); return field.get(self); });
        }
        Field x = Point.class.getDeclaredField("x");
        x.setAccessible(accessible);
        show(() -> { x.set(new Point(1), 2); return null; });
        show(() -> String.class.getDeclaredField("hash").get(""));
    }

    static void arrays() {
        for (Object array : new Object[] {new int[1], new String[1], new boolean[1], new double[0], "none"}) {
            show(() -> Array.getLength(array));
            show(() -> Array.get(array, 0));
            show(() -> Array.getLong(array, 0));
            show(() -> { Array.setShort(array, 0, (short) 2); return array; });
            for (Object value : new Object[] {'a', "text", null}) show(() -> { Array.set(array, 0, value); return array; });
        }
        show(() -> Array.newInstance(void.class, 1));
        show(() -> Array.newInstance(int.class, -1));
        show(() -> Array.newInstance(int[].class, 2, 1));
        show(() -> Array.newInstance(int.class, 0, -1));
        show(() -> Array.newInstance(int.class, new int[0]));
        show(() -> Array.newInstance(int[].class, new int[255]));
    }

    public static void main(String[] args) throws Exception {
        methods(new BadCalls());
        fields(new BadCalls(), false);
        fields(new BadCalls(), true);
        arrays();
        for (String name : new String[] {"java/lang/String", "[I", "[Lno.Such;", "no.Such", "int", "", "[", "[V", "LBadCalls;"})
            show(() -> Class.forName(name));
    }
}
