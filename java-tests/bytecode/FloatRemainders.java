// Checks frem and drem on special values, and on seeded pairs at each distance between the exponents.
import java.util.Random;

public class FloatRemainders {
    static long digest;

    static void take(double a, double b) {
        digest = (digest * 31 + Double.doubleToLongBits(a % b)) * 31 + Float.floatToIntBits((float) a % (float) b);
        digest ^= digest >>> 29;
    }

    public static void main(String[] args) {
        double[] special = {0, 1, 3, 0.1, 0x1p63, 0x1p64, 0x1.8p-970, 0x1.8p-971, Double.MIN_VALUE, Double.MIN_NORMAL,
            Double.MAX_VALUE, Float.MIN_VALUE, Float.MAX_VALUE, Double.POSITIVE_INFINITY, Double.NaN};
        for (double a : special) {
            for (double b : special) {
                for (int signs = 0; signs < 4; signs++) take(signs < 2 ? a : -a, signs % 2 == 0 ? b : -b);
            }
        }
        System.out.println(digest + " " + -6.0 % 3 + " " + 5.5f % -2 + " " + 1e18 % 0.7);
        Random random = new Random(1);
        for (int gap = -2; gap < 70; gap++) {
            for (int i = 0; i < 200; i++) {
                int scale = i % 2 == 0 ? random.nextInt(2100) - 1080 : random.nextInt(280) - 150;
                take(Math.scalb(random.nextDouble() - 0.5, scale + gap), Math.scalb(random.nextDouble() - 0.5, scale));
            }
        }
        System.out.println(digest);
    }
}
