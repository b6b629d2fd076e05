import java.io.IOException;
import java.io.Serializable;
import java.io.StringReader;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** As many kinds of constant, attribute and annotation target as javac can be made to write. */
@Deprecated
@Tour.All(text = "a\"b\n", letters = {'x', '\''}, nested = @Kept)
public abstract class Tour<@Kept T extends @Lost Comparable<T> & Serializable> extends @Kept Object
        implements @Lost Runnable {
    @interface All {
        byte tiny() default -1;
        short small() default 2;
        long large() default 3;
        float single() default 1e-3f;
        double precise() default Double.NaN;
        boolean truth() default true;
        Class<?> type() default int[].class;
        ElementType kind() default ElementType.FIELD;
        String text();
        char[] letters();
        Kept nested();
    }

    sealed interface Shape permits Box {
        default int sides() { return 4; }
    }

    record Box<E>(@Kept List<? super E> items, int... sizes) implements Shape { }

    static final double[] DOUBLES = {-0.0, 2e23, 4e23, 1e7, 9999999.5, 0.001, 0.00099, 4.9e-324, Double.MAX_VALUE, 0x1p62};
    static final float[] FLOATS = {1.1f, 1e10f, Float.MIN_VALUE, Float.NEGATIVE_INFINITY, 3.3554432e7f};
    static final String HOSTILE = "</script><img src=x onerror=alert(1)>\033[31m\0\u00e9\ud83d\ude00\ud800\u202e";
    protected transient volatile Map.@Kept Entry<@Lost ? extends T, @Kept int @Lost [] @Kept []> gr\u00f6\u00dfe;

    native <@Lost X extends @Kept Exception> @Kept T plain(@Kept Tour<T> this, @Kept @Lost final int a) throws @Lost X, IOException;

    synchronized Object busy(Object any, long number) throws IOException {
        @Kept List<String> names = List.<@Lost String>of("a" + number);
        int counter = 0;
        try (@Lost StringReader reader = new @Kept StringReader((@Kept String) any)) {
            counter += 1000;
            switch (reader.read()) {
                case 1, 2, 3 -> counter++;
                default -> counter = any instanceof @Kept Integer ? 70000 : -5;
            }
        } catch (@Kept IllegalStateException | @Lost IllegalArgumentException e) {
            switch (counter) {
                case -100000, 5, 100000 -> number = 1L << 40;
                default -> { }
            }
        }
        Supplier<Object> maker = @Kept Object::new;
        Supplier<String> teller = names::<@Lost String>toString;
        return new Object() {
            final Object grid = new int[2][3], row = new boolean[1], pair = List.of(maker, teller);
        };
    }
}

@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE_USE, ElementType.PARAMETER, ElementType.RECORD_COMPONENT})
@interface Kept { }

@Target({ElementType.TYPE_USE, ElementType.PARAMETER})
@interface Lost { }
