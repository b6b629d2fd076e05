// Checks the intrinsics of Arrays and System.arraycopy, and the digests and checksums, on seeded inputs, bad ones included.
import java.lang.reflect.Array;
import java.security.*;
import java.util.*;
import java.util.zip.*;
class ArrayMethods extends Seeded {
    static final Class<?>[] TYPES = {byte.class, char.class, short.class, int.class, long.class, float.class, double.class, boolean.class, String.class, Object.class};
    static int index() { return below(25) == 0 ? random.nextInt() : below(14) - 1; }
    static Object element(Class<?> type, int bits) {
        long n = random.nextLong() >> (64 - bits);
        if (type == byte.class) return (byte) n;
        if (type == char.class) return (char) n;
        if (type == short.class) return (short) n;
        if (type == int.class) return (int) n;
        if (type == long.class) return n;
        if (type == float.class) return n / 8f * (below(9) == 0 ? -0f : 1);
        if (type == double.class) return below(3000) == 0 ? -Double.NaN : n / 8.0 * (below(9) == 0 ? -0.0 : 1);
        if (type == boolean.class) return n < 0;
        return type == Object.class && below(9) == 0 ? (Object) n : "s" + n;
    }
    static Object array(Class<?> type, int length, int bits) {
        Object array = Array.newInstance(type, length);
        for (int i = 0; i < length; i++) Array.set(array, i, element(type, bits));
        return array;
    }
    static Object array() { return array(TYPES[below(TYPES.length)], below(24), 1 + below(64)); }
    // Calls the overload for the array's type, and gives the result and the array.
    static Object call(String name, Object array, Object... rest) throws Exception {
        Class<?> type = array instanceof Object[] ? Object[].class : array.getClass();
        Class<?>[] types = new Class<?>[rest.length + 1];
        Object[] arguments = new Object[rest.length + 1];
        types[0] = type;
        arguments[0] = array;
        for (int i = 0; i < rest.length; i++) {
            arguments[i + 1] = rest[i];
            types[i + 1] = name.equals("fill") && i == rest.length - 1 ? type.componentType() : rest[i].getClass().isArray() ? type : int.class;
        }
        try {
            Object result = Arrays.class.getMethod(name, types).invoke(null, arguments);
            return new Object[] {result, result == null ? null : result.getClass(), array};
        } catch (java.lang.reflect.InvocationTargetException e) {
            throw (Exception) e.getCause();
        }
    }
    static Object key(int kind) {
        if (kind < 3) return element(List.<Class<?>>of(int.class, long.class, char.class).get(kind), 1 + below(33));
        StringBuilder text = new StringBuilder(kind == 3 ? "abc" : "");
        for (int n = below(6); n > 0; n--) text.append("ab\0\u00fe\u00ff\u0100\u4e2d".charAt(below(7)));
        return text.toString();
    }
    static byte[] bytes() { byte[] bytes = new byte[below(300)]; random.nextBytes(bytes); return bytes; }
    static void run() throws Exception {
        begin("ArrayMethods", 120);
        check("arraycopy", () -> { Object a = array(), b = below(2) == 0 ? a : array(a.getClass().componentType(), 20, 9); System.arraycopy(a, index(), b, index(), index()); return b; });
        check("arraycopy, other types", () -> { Object b = array(TYPES[7 + below(3)], 20, 9); System.arraycopy(below(9) == 0 ? "text" : array(TYPES[7 + below(3)], 20, 9), 1, b, 2, 9); return b; });
        check("copyOf", () -> call("copyOf", array(), index() % 99));
        check("copyOfRange", () -> call("copyOfRange", array(), index() % 99, index() % 99 + 4));
        check("copyOf as", () -> Arrays.copyOf((Object[]) array(TYPES[8 + below(2)], 6, 9), below(9), below(2) == 0 ? String[].class : CharSequence[].class));
        check("fill", () -> { Object a = array(); return call("fill", a, element(a.getClass().componentType(), 64)); });
        check("fill range", () -> { Object a = array(); return call("fill", a, below(4), index(), element(a.getClass().componentType(), 64)); });
        check("fill with a misfit", () -> { Object[] a = new String[below(2)]; Arrays.fill(a, 1); return a; });
        check("equals", () -> { Class<?> type = TYPES[below(8)]; return call("equals", array(type, below(3), 1), array(type, below(3), 1)); });
        check("mismatch", () -> { Class<?> type = TYPES[below(8)]; Object a = Array.newInstance(type, 40); Array.set(a, below(40), element(type, 8)); return call("mismatch", a, Array.newInstance(type, 30 + below(15))); });
        check("hashCode", () -> call("hashCode", array()));
        check("sort", () -> call("sort", array(TYPES[below(7)], below(10) == 0 ? below(900) : below(90), 1 + below(64))));
        check("sort range", () -> call("sort", array(TYPES[below(7)], 70, 1 + below(64)), index(), 55 + index()));
        check("natural sort", () -> {
            Object[] keys = new Object[below(70)];
            int kind = below(5);
            for (int i = 0; i < keys.length; i++) keys[i] = below(900) == 0 ? null : key(below(900) == 0 ? below(5) : kind);
            List<Object> before = Arrays.asList(keys.clone());
            Arrays.sort(keys, Math.min(below(3), keys.length), keys.length);
            // Equal strings must keep their order.
            return Arrays.stream(keys).map(k -> k + "@" + java.util.stream.IntStream.range(0, keys.length).filter(i -> before.get(i) == k).findFirst()).toList();
        });
        check("natural sort, with code of its own", () -> {
            record Fickle(int value) implements Comparable<Fickle> {
                public int compareTo(Fickle other) { return below(60) == 0 ? 1 / (value - value) : value - other.value; }
            }
            List<Fickle> list = new ArrayList<>(random.ints(12, 0, 9).mapToObj(Fickle::new).toList());
            Collections.sort(list);
            return list;
        });
        check("digests", () -> MessageDigest.getInstance(List.of("MD5", "SHA-1", "SHA-224", "SHA-256", "SHA-384", "SHA-512").get(below(6))).digest(bytes()));
        check("checksums", () -> { Checksum sum = List.of(new CRC32(), new Adler32(), new CRC32C()).get(below(3)); sum.update(random.nextInt()); sum.update(bytes(), index(), below(99)); return sum.getValue(); });
    }
}
