// Checks the constants of the run-time pool: interning, modified UTF-8, exact bits, and fields before and after <clinit>.
import java.lang.annotation.*;

public class PoolConstants {
    @Target({ElementType.TYPE_USE, ElementType.PARAMETER}) @Retention(RetentionPolicy.CLASS) @interface Unseen {}
    @Target(ElementType.TYPE_USE) @Retention(RetentionPolicy.RUNTIME) @interface Seen { int value(); }

    static class Other { static String text() { return "shared text"; } }

    static class Early {
        static final String DURING = describe();
        static final long WIDE = 1L << 40;
        static final char LETTER = '\uffff';
        static final byte SMALL = -2;
        static final float THIRD = 1f / 3;
        static final String TEXT = "shared text";
        static double later = 2.5;
        static Object absent = "set";

        // Reflection reads the fields themselves; javac would copy the constants here.
        static String describe() {
            StringBuilder line = new StringBuilder();
            for (String name : "WIDE LETTER SMALL THIRD TEXT later absent".split(" ")) {
                try {
                    Object value = Early.class.getDeclaredField(name).get(null);
                    line.append(value instanceof Character ? (Object) (int) (Character) value : value).append(value == TEXT ? "! " : " ");
                } catch (ReflectiveOperationException e) { throw new AssertionError(e); }
            }
            return line.toString();
        }
    }

    static @Seen(7) @Unseen String annotated(@Unseen int unused) { return "made" + " first"; }

    public static void main(String[] args) throws Exception {
        System.out.println(("shared text" == Other.text()) + " " + (new String("shared text").intern() == Other.text()));
        String first = new StringBuilder("made ").append("first").toString().intern();
        System.out.println(first == annotated(0));
        for (char unit : "\0\177\200\u00ff\u07ff\u0800\uffff\ud83d\ude00\udc00\ud800".toCharArray()) System.out.print((int) unit + " ");
        System.out.println();
        for (float value : new float[] {-0f, Float.MIN_VALUE, Float.MAX_VALUE, Float.NaN}) System.out.println(Float.floatToRawIntBits(value));
        for (double value : new double[] {-0d, Double.MIN_VALUE, -1 / 0d, Double.NaN}) System.out.println(Double.doubleToRawLongBits(value));
        System.out.println(int[][].class.getName() + " " + Other[].class.getName() + " " + (Other.class == new Other().getClass()));
        System.out.println(Early.DURING);
        System.out.println(Early.describe());
        Annotation[] kept = PoolConstants.class.getDeclaredMethod("annotated", int.class).getAnnotatedReturnType().getAnnotations();
        System.out.println(kept.length + " " + ((Seen) kept[0]).value());
    }
}
