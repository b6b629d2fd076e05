// Checks that hot code drops a cast, a mask or a test only where no value needs it, and that an inlined getter
// throws from the right place.
public class KnownBounds {
    static final int MIN = Integer.MIN_VALUE, MAX = Integer.MAX_VALUE;
    static final int[] EDGES = {MIN, MIN + 1, -65536, -129, -128, -1, 0, 1, 2, 31, 127, 128, 255, 256, 32768, 65535, 65536, MAX - 1, MAX};
    static boolean isSmall(int a) { return a >= 0 && a < 128; }
    static int order(int a, int b) { return a < b ? -1 : a == b ? 0 : 1; }

    static int masks(int a, int b) {
        int low = a & 255, either = b < 0 ? low : 256;
        return (byte) low + (either & 255) * 3 + ((low | b & 256) & 255) * 5 + (char) (a >> 16) * 7 + (short) (a >>> 16) * 11
            + ((a >>> b) < 0 ? 13 : 0) + ((low << 24) < 0 ? 17 : 0) + (low & 254) * 19 + (char) Math.min(low, b) * 23;
    }
    static int wrapping(int a, int b) {
        return (a >= 0 && a + 1 < 0 ? 1 : 0) + ((a & MAX) + (b & 1) < 0 ? 2 : 0) + (-2 - (a & MAX) > 0 ? 4 : 0);
    }
    static int tests(int a, int b) {
        int found = isSmall(a) ? (byte) a : (byte) a + 1000;
        if (a < b) found += (a == MAX - 1 ? 1 : 0) + (b == MIN + 1 ? 2 : 0) + (b > 0 && a >= 0 ? 4 : 0);
        if (a != 0 && a >= 0) found += a == 1 ? 8 : 16;
        if (a >= 0 && a != 2) found += a == 1 ? 32 : a > 2 ? 64 : 128;
        if (a == b && b > 127) found += (byte) a;
        return found + (order(a, b) > 0 ? 256 : 0) + (order(b, a) <= 0 ? 512 : 0);
    }
    KnownBounds next;
    final KnownBounds next() { return next; }
    static KnownBounds second(KnownBounds first) {
        return first
            .next()
            .next();
    }
    public static void main(String[] args) {
        for (int round = 0; round < 200; round++) {
            long masks = 0, wrapping = 0, tests = 0;
            for (int a : EDGES) {
                for (int b : EDGES) {
                    masks = masks * 31 + masks(a, b);
                    wrapping = wrapping * 31 + wrapping(a, b);
                    tests = tests * 31 + tests(a, b);
                }
            }
            if (round % 199 == 0) System.out.println(masks + " " + wrapping + " " + tests);
        }
        KnownBounds ring = new KnownBounds();
        ring.next = ring;
        for (int i = 0; i < 100_000; i++) ring = second(ring);
        for (KnownBounds broken : new KnownBounds[] {null, new KnownBounds()}) {
            try { second(broken); } catch (NullPointerException e) { System.out.println(e.getMessage() + " " + e.getStackTrace()[0]); }
        }
    }
}
