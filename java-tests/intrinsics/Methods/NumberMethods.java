// Checks the intrinsics that convert numbers, and those of Math and Random, on seeded inputs, bad ones included.
import java.util.*;
class NumberMethods extends Seeded {
    static long number() { return below(20) == 0 ? Long.MIN_VALUE + below(3) - 1 : random.nextLong() >> below(64); }
    static final double[] EDGES = {0.0, -0.0, 1, -1, 0.5, -0.5, 0.49999999999999994, 2, 1e-3, 1e7, 9999999.999999998, 0x1p52, 2097152.25,
        Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY};
    static double real() {
        return switch (below(5)) {
            case 0 -> EDGES[below(EDGES.length)];
            case 1 -> number() % 1000000 / 1000.0;
            case 2 -> number() % 1000 / 2.0;
            case 3 -> Math.nextAfter(Math.scalb(1.0, below(36) - 11), below(2) * 1e9);
            default -> Math.scalb(random.nextDouble() - 0.5, below(70) - 15);
        };
    }
    static String numeral() {
        StringBuilder text = new StringBuilder(Long.toString(number()));
        if (below(3) == 0) text.insert(below(text.length() + 1), "...-+ 0e\u0663".charAt(below(9)));
        return below(30) == 0 ? new String[] {null, "", "-", ".", "-0", "2147483648", "-2147483648"}[below(7)] : text.toString();
    }
    // Math may be one unit in the last place from the exact result, and StrictMath too.
    static boolean close(double quick, double strict) {
        return quick == strict || Double.compare(quick, strict) == 0 || (strict != 0 && Math.abs(quick - strict) <= 2 * Math.ulp(strict));
    }
    static void run() throws Exception {
        begin("NumberMethods", 300);
        check("toString", () -> List.of(Integer.toString((int) number()), Long.toString(number()), Double.toString(real()), Float.toString((float) real())));
        check("in bits", () -> List.of(Integer.toHexString((int) number()), Integer.toBinaryString((int) number()), Long.toOctalString(number()), Long.toBinaryString(number()), Integer.toUnsignedString(-1, 32)));
        check("parseInt", () -> Integer.parseInt(numeral(), below(5) == 0 ? 16 : 10));
        check("parseLong", () -> Long.parseLong(numeral()));
        check("parseDouble", () -> Double.doubleToRawLongBits(Double.parseDouble(numeral())));
        check("rounding", () -> { double x = real(); return List.of(Math.round(x), Math.ceil(x), Math.rint(x)); });
        check("fma", () -> List.of(Math.fma(real(), real(), real()), Math.fma((float) real(), (float) real(), (float) real())));
        check("multiplyHigh", () -> Math.multiplyHigh(number(), number()));
        check("functions", () -> {
            double x = real(), y = real();
            return List.of(close(Math.sin(x), StrictMath.sin(x)), close(Math.cos(x), StrictMath.cos(x)), close(Math.tan(x), StrictMath.tan(x)),
                close(Math.exp(x), StrictMath.exp(x)), close(Math.log(x), StrictMath.log(x)), close(Math.log10(x), StrictMath.log10(x)),
                close(Math.tanh(x), StrictMath.tanh(x)), close(Math.cbrt(x), StrictMath.cbrt(x)), close(Math.pow(x, y), StrictMath.pow(x, y))); });
        check("exact results", () -> { int n = below(16); return List.of(Math.pow(10, n), Math.pow(-3, n), Math.log10(Math.pow(10, n)), Math.cbrt(n * n * n), Math.pow(n * n, 0.5)); });
        check("pow at the edges", () -> Math.pow(EDGES[below(4)], EDGES[EDGES.length - 1 - below(3)]));
        check("Random", () -> { Random r = new Random(number()); return List.of(r.nextInt(), r.nextDouble(), r.nextInt(64), r.nextInt(0x50000000), r.nextLong(), r.nextInt((int) number())); });
        check("Random, subclass", () -> new Random() { @Override protected int next(int bits) { return 12345; } }.nextInt(1 + below(100)));
    }
}
