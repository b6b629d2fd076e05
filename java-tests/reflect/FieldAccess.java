// Checks every getter and setter of Field on every kind of field, with and without setAccessible.
import java.lang.reflect.*;
import java.util.*;

public class FieldAccess {
    public static class Holder {
        public boolean z; public byte b; public char c; public short s; public int i; public long j; public float f; public double d;
        public CharSequence text; public int[] numbers;
        public static long shared;
        public volatile int seen;
        public final int fixed = Integer.parseInt("1");
        public static final Object CONSTANT = "constant";
    }

    public record Point(int x) {}

    static final Object[] VALUES = {true, (byte) -2, 'x', (short) -300, 70_000, 1L << 40, 1.5f, 2.25, "text", null};
    static final String[] KINDS = {"Boolean", "Byte", "Char", "Short", "Int", "Long", "Float", "Double", "", ""};

    static void set(Field field, Object holder, int kind) throws Exception {
        Object value = VALUES[kind];
        switch (KINDS[kind]) {
            case "Boolean" -> field.setBoolean(holder, (Boolean) value);
            case "Byte" -> field.setByte(holder, (Byte) value);
            case "Char" -> field.setChar(holder, (Character) value);
            case "Short" -> field.setShort(holder, (Short) value);
            case "Int" -> field.setInt(holder, (Integer) value);
            case "Long" -> field.setLong(holder, (Long) value);
            case "Float" -> field.setFloat(holder, (Float) value);
            case "Double" -> field.setDouble(holder, (Double) value);
            default -> field.set(holder, value);
        }
    }

    static Object get(Field field, Object holder, int kind) throws Exception {
        return switch (KINDS[kind]) {
            case "Boolean" -> field.getBoolean(holder);
            case "Byte" -> field.getByte(holder);
            case "Char" -> field.getChar(holder);
            case "Short" -> field.getShort(holder);
            case "Int" -> field.getInt(holder);
            case "Long" -> field.getLong(holder);
            case "Float" -> field.getFloat(holder);
            case "Double" -> field.getDouble(holder);
            default -> field.get(holder);
        };
    }

    static void show(java.util.concurrent.Callable<Object> action) {
        try {
            System.out.print(action.call() + " ");
        } catch (Exception e) {
            System.out.print(e.getClass().getSimpleName().replace("Exception", " "));
        }
    }

    static void tryAll(Field field, Object holder) {
        System.out.print(field.getName() + ": ");
        for (int each = 0; each < VALUES.length; each++) {
            int kind = each;
            show(() -> { set(field, holder, kind); return field.get(holder); });
            show(() -> { field.set(holder, VALUES[kind]); return field.get(holder); });
            show(() -> get(field, holder, kind));
        }
        show(() -> field.get(null));
        show(() -> field.get("another"));
        System.out.println();
    }

    public static void main(String[] args) throws Exception {
        for (boolean accessible : new boolean[] {false, true}) {
            for (Object holder : List.of(new Holder(), new Point(1))) {
                for (Field field : holder.getClass().getDeclaredFields()) {
                    field.setAccessible(accessible);
                    tryAll(field, holder);
                }
            }
        }
    }
}
