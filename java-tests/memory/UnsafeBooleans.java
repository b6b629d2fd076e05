// Unsafe reads any byte but 0 as true, in cold code and in hot.
import java.lang.reflect.Field;
import sun.misc.Unsafe;

public class UnsafeBooleans {
    static int count(Unsafe unsafe, byte[] bytes) {
        int count = 0;
        for (long at = Unsafe.ARRAY_BYTE_BASE_OFFSET, end = at + bytes.length - 1; at < end; at++)
            if (unsafe.getBoolean(bytes, at) & unsafe.getBooleanVolatile(bytes, at + 1)) count++;
        return count;
    }

    public static void main(String[] args) throws Exception {
        Field field = Unsafe.class.getDeclaredField("theUnsafe");
        field.setAccessible(true);
        Unsafe unsafe = (Unsafe) field.get(null);
        long total = 0;
        for (int round = 0; round < 3000; round++) total += count(unsafe, new byte[] {2, 4, -128, 0, 1, 16, 0});
        System.out.println(total);
    }
}
