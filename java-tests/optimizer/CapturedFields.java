// Checks that hot code sees a new value in a field that javac made, after reflection has set it.
import java.lang.reflect.Field;
import java.util.function.IntSupplier;
public class CapturedFields {
    class Inner {
        CapturedFields outer() { return CapturedFields.this; }
    }
    static IntSupplier capturing(int number) {
        return new IntSupplier() {
            public int getAsInt() { return number; }
        };
    }
    static Field open(Object owner, String name) throws Exception {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }
    static final IntSupplier SUPPLIER = capturing(-1);
    public static void main(String[] args) throws Exception {
        CapturedFields[] outers = {new CapturedFields(), new CapturedFields()};
        Inner inner = outers[0].new Inner();
        Field outer = open(inner, "this$0"), number = open(SUPPLIER, "val$number");
        int stale = 0;
        for (int i = 0; i < 20_000; i++) {
            outer.set(inner, outers[i % 2]);
            number.setInt(SUPPLIER, i);
            if (inner.outer() != outers[i % 2] || SUPPLIER.getAsInt() != i) stale++;
        }
        System.out.println("stale reads: " + stale);
    }
}
