// Checks what a program can see of the call sites that the VM links itself: lambdas, records and concatenation.
import java.io.*;
import java.lang.invoke.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.*;
public class LinkedInC {
    static void p(Object... v) { System.out.println(Arrays.deepToString(v)); }
    static void attempt(Supplier<Object> action) {
        try {
            p(action.get());
        } catch (RuntimeException e) {
            List<String> frames = new ArrayList<>();
            for (StackTraceElement frame : e.getStackTrace()) frames.add(frame.getMethodName());
            p(e.getClass(), frames);
        }
    }
    static String describe(Object lambda) throws Exception {
        Method replace = lambda.getClass().getDeclaredMethod("writeReplace");
        replace.setAccessible(true);
        return replace.invoke(lambda).toString();
    }
    interface Saved<T, R> extends Function<T, R>, Serializable { }
    interface Greeter {
        default String greet() { return secret().get(); }
        private Supplier<String> secret() { return this::name; }
        private String name() { return "private"; }
    }
    static class Base implements Greeter { static int twice(int x) { return 2 * x; } }
    static class Derived extends Base { }
    interface Noisy {
        int ORDER = announce();
        static int announce() { p("interface initialised"); return 1; }
        void run();
        default void other() { }
    }
    static <T> T same(T value) { return value; }
    static long wide(long value) { return value + 1; }
    static double real(double value) { return value / 2; }
    record Empty() { }
    record All(boolean z, byte b, char c, short s, int i, long j, float f, double d, String text, List<Object> list) { }
    record Loud(String name) {
        @Override public boolean equals(Object other) { p("equals", name); return true; }
        @Override public int hashCode() { p("hashCode", name); return 1; }
        @Override public String toString() { p("toString", name); return name.isEmpty() ? null : name.substring(1); }
    }
    record Pair(Loud first, Loud second) { }
    Saved<String, String> bound() { return text -> text + this.getClass().getName(); }

    @SuppressWarnings({"unchecked", "rawtypes"})
    public static void main(String[] args) throws Throwable {
        long captured = args.length;
        Supplier<Supplier<String>> maker = () -> () -> "same";
        LongSupplier capturing = () -> captured;
        Class<?> type = capturing.getClass();
        p(maker.get() == maker.get(), type.isHidden(), type.getNestHost(), type.getModifiers(), type.getInterfaces());
        p(type.getName().replaceAll("\\$\\d+/", "\\$N/").replaceAll("0x.*", ""), type.getDeclaredMethods().length,
            type.getDeclaredConstructors().length, type.getDeclaredFields()[0].getName(), type.getDeclaredFields()[0].getModifiers());
        Noisy noisy = () -> { };
        p("linked", noisy != null, new Derived().greet());

        p(describe((Saved<Derived, String>) Derived::greet));
        p(describe((Saved<Greeter, String>) Greeter::greet));
        p(describe((Saved<Greeter, String>) Greeter::toString));
        p(describe((Saved<Integer, Integer>) Derived::twice));
        p(describe((Saved<String, StringBuilder>) StringBuilder::new));
        p(describe((Saved<String, Integer>) String::length));
        p(describe(new LinkedInC().bound()).replaceAll("lambda\\$[^:]*", ""));

        ToLongFunction<Integer> unboxAndWiden = LinkedInC::wide;
        ToDoubleFunction<Character> fromCharacter = LinkedInC::real;
        IntFunction<Object> box = LinkedInC::same;
        LongToDoubleFunction widen = LinkedInC::real;
        ToLongFunction<Integer> unboxResult = LinkedInC::same;
        Predicate<Boolean> test = LinkedInC::same;
        LongConsumer dropResult = LinkedInC::wide;
        dropResult.accept(1);
        p(unboxAndWiden.applyAsLong(-5), fromCharacter.applyAsDouble('a'), box.apply(7), widen.applyAsDouble(3), unboxResult.applyAsLong(9), test.test(true));
        attempt(() -> ((ToLongFunction) unboxAndWiden).applyAsLong("text"));
        attempt(() -> unboxAndWiden.applyAsLong(null));
        attempt(() -> ((Function<String, Integer>) String::length).apply(null));

        All all = new All(true, (byte) -1, '\u4e2d', (short) -2, 3, -4L << 40, Float.NaN, -0.0, null, List.of(1));
        All zero = new All(true, (byte) -1, '\u4e2d', (short) -2, 3, -4L << 40, Float.NaN, 0.0, null, List.of(1));
        p(all.toString().replace('\u4e2d', '#'), all.hashCode(), all.equals(zero), all.equals(null), all.equals("text"),
            all.equals(new All(true, (byte) -1, '\u4e2d', (short) -2, 3, -4L << 40, Float.NaN, -0.0, null, List.of(1))));
        record Local(int x) { }
        p(new Empty(), new Empty().hashCode(), new Empty().equals(new Empty()), new Local(1));
        Pair pair = new Pair(new Loud("first"), new Loud(""));
        p(pair.equals(new Pair(new Loud("a"), new Loud("b"))), pair.hashCode(), pair.toString());

        String text = "text", empty = "";
        boolean flag = args.length == 0;
        p(text + empty == text, "" + flag == "true", "<" + pair.first() + pair.second() + ">");
        attempt(() -> "<" + new Loud(null) + ">");
    }
}
