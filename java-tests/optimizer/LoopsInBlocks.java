// Checks simple loops over arrays, which may run many rounds at a time: every type, both directions, overlapping
// accesses, the order of floating-point sums, and exceptions in the middle.
import java.util.*;
public class LoopsInBlocks {
    static final int SIZE = 700;
    static final Random random = new Random(7);
    static int[] a = new int[SIZE], b = new int[SIZE];
    static long[] longs = new long[SIZE];
    static float[] floats = new float[SIZE];
    static double[] doubles = new double[SIZE];
    static byte[] bytes = new byte[SIZE];
    static short[] shorts = new short[SIZE];
    static char[] chars = new char[SIZE];
    static boolean[] flags = new boolean[SIZE];

    interface Loop { double run(int[] x, int[] y, int from, int to, int shift); }

    static final Loop[] LOOPS = {
        (x, y, from, to, shift) -> { int s = shift; for (int i = from; i < to; i++) s += x[i]; return s; },
        (x, y, from, to, shift) -> { long s = 0; for (int i = from; i <= to; i++) s -= x[i] * (long) y[i + shift]; return s; },
        (x, y, from, to, shift) -> {
            int low = 0, high = 0;
            for (int i = from; to > i; i++) { low = Math.min(x[i] / 7, low); high = Math.max(high, x[i] % 9 + i); }
            return low * 3.0 + high;
        },
        (x, y, from, to, shift) -> { float[] f = floats; float s = 0; for (int i = from; i < to; i++) s += f[i] * x[i]; return s; },
        (x, y, from, to, shift) -> { double[] d = doubles; for (int i = from; i < to; i++) d[i] = d[i - shift] * 0.5 + Math.sqrt(i); return 0; },
        (x, y, from, to, shift) -> { for (int i = from; i < to; i++) x[i] = y[i + shift] * 3 + 1; return 0; },
        (x, y, from, to, shift) -> { for (int i = to; i >= from; i--) x[i] = Math.max(x[i], y[i - shift] + 5); return 0; },
        (x, y, from, to, shift) -> { for (int i = to; i > from; i--) x[i + shift] = y[i] ^ i; return 0; },
        (x, y, from, to, shift) -> { for (int i = from; i < to; i++) x[i] = y[i + shift]; return 0; },
        (x, y, from, to, shift) -> { for (int i = from; i < to; i++) { int t = x[i]; x[i] = y[i + shift]; y[i + shift] = t; } return 0; },
        (x, y, from, to, shift) -> { int s = 0; for (int i = from; i < to; i++) { x[i] = i; s ^= y[i - shift]; } return s; },
        (x, y, from, to, shift) -> { int s = 0; for (int i = from; i < to; i++) { s += x[i]; x[i] = shift; } return s; },
        (x, y, from, to, shift) -> { int s = 0; for (int i = from; i < to; i++) { s += x[i]; y[i] = s; } return s; },
        (x, y, from, to, shift) -> { int s = 1; for (int i = from; i < to; i++) s = x[i] - s; return s; },
        (x, y, from, to, shift) -> { int k = shift, i = from; while (i < to && k < 500) x[k++] = y[i++] >>> 3; return 1000 * i + k; },
        (x, y, from, to, shift) -> { for (int i = from, j = to; i < to; i++, j--) x[i] = y[j]; return 0; },
        (x, y, from, to, shift) -> { int i = from; do x[i] += i; while (++i < to); return i; },
        (x, y, from, to, shift) -> { for (int i = from; i < to; i++) { bytes[i] += x[i]; chars[i] = (char) bytes[i + shift]; } return 0; },
        (x, y, from, to, shift) -> { for (int i = from; i < to; i++) { shorts[i] -= chars[i]; x[i] = shorts[i] >> 1; } return 0; },
        (x, y, from, to, shift) -> { for (int i = from; i < to; i++) flags[i] ^= flags[i + shift] | shift > 0; return 0; },
        (x, y, from, to, shift) -> { for (int i = from; i < to; i++) longs[i] = longs[i] % 1009 + ((long) floats[i] << shift); return 0; },
        (x, y, from, to, shift) -> { long s = 0; for (int i = Integer.MAX_VALUE - to; i < Integer.MAX_VALUE && i >= 0; i++) s += i + from; return s; },
        (x, y, from, to, shift) -> { long s = 0; for (int i = Integer.MAX_VALUE - to; i < Integer.MAX_VALUE; i++) s += i + from; return s; },
    };

    static int digest() {
        return Arrays.deepHashCode(new Object[] {a, b, longs, floats, doubles, bytes, shorts, chars, flags});
    }

    public static void main(String[] args) {
        for (Loop loop : LOOPS) {
            for (int i = 0; i < SIZE; i++) {
                a[i] = random.nextInt();
                b[i] = random.nextInt(100);
                floats[i] = random.nextFloat() * 1e4f;
                flags[i] = random.nextBoolean();
            }
            long hash = 0;
            int thrown = 0;
            for (int run = 0; run < 250; run++) {
                boolean strays = run > 200;
                int from = (strays ? -5 : 41) + random.nextInt(60), to = from + random.nextInt(strays ? 800 : 550);
                int[] other = run == 240 ? null : random.nextBoolean() ? a : b;
                try {
                    hash = 31 * hash + Double.hashCode(loop.run(a, other, from, to, random.nextInt(81) - 40));
                } catch (ArrayIndexOutOfBoundsException | NullPointerException e) {
                    thrown++;
                }
                hash += run % 10 == 0 || strays ? digest() : 0;
            }
            System.out.println(hash + " " + thrown);
        }
    }
}
