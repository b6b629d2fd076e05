// Checks String.format and printf against Formatter on seeded inputs, bad ones included.
import java.io.*;
import java.util.*;
class Formats extends Seeded {
    static <T> T any(List<T> list) { return list.get(below(list.size())); }
    static long number() { return below(20) == 0 ? Long.MIN_VALUE : random.nextLong() >> below(64); }
    static double real() {
        return switch (below(4)) {
            case 0 -> any(List.of(0.0, -0.0, 0.005, 0.125, 9.995, 999.9999, -0.0004, 0.00099, 2.5, 1e15, Double.NaN));
            case 1 -> number() % 10000000 / 1000.0;
            default -> Math.scalb(random.nextDouble() - 0.5, below(70) - 15);
        };
    }
    enum Plain { A, B { @Override public String toString() { return "bee"; } } }
    enum Renamed { A; @Override public String toString() { return "renamed"; } }
    enum Formatted implements Formattable { A; public void formatTo(Formatter to, int flags, int width, int precision) { to.format("own"); } }
    static Object argument(char conversion) {
        return switch (below(12) == 0 ? "dfscb".charAt(below(5)) : conversion) {
            case 'd', 'x', 'X' -> any(List.of(number(), (int) number(), (short) number(), (byte) number()));
            case 'f' -> any(List.of(real(), real(), (float) real()));
            case 'c' -> any(List.of('a', '\u00e9', '\u4e2d'));
            case 'b' -> below(2) == 0;
            default -> any(Arrays.asList("text", "", "\u4e2d\u6587", null, real(), number(), 'c', List.of(1), Plain.A, Plain.B, Renamed.A, Formatted.A));
        };
    }
    static Object format(String conversions) {
        char conversion = conversions.charAt(below(conversions.length()));
        String flags = any(List.of("", "", "", "", "", "-9", "09", "12", ",", ",012", "+", "+08", "-,14", "-", "0", "-05", "00", "--3", " ", "1$"));
        String precision = below(conversion == 'f' ? 1 : 6) == 0 ? any(List.of("", ".0", ".1", ".2", ".2", ".3", ".10", ".20", ".")) : "";
        String pattern = any(List.of("", "a ", "\u00e9%%", "%n")) + "%" + flags + precision + conversion + any(List.of("", "", "", "|", "%n", "\u4e2d", "%", "%s"));
        Object[] arguments = {argument(conversion)};
        Locale locale = any(Arrays.asList(Locale.US, Locale.US, Locale.ROOT, Locale.UK, Locale.ENGLISH, Locale.GERMANY, null));
        String quick = String.format(locale, pattern, arguments);
        return quick.equals(new Formatter(locale).format(pattern, arguments).toString()) ? quick : "differs: " + pattern;
    }
    static void run() throws Exception {
        begin("Formats", 400);
        check("integers", () -> format("ddxX"));
        check("reals", () -> format("f"));
        check("others", () -> format("sscbe%n"));
        check("concatenation", () -> "<" + argument('s') + argument('s') + ">");
        check("default locale", () -> "%,d %.2f".formatted(number(), real()) + String.format("%5s", below(9)));
        check("printf that fails midway", () -> {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            PrintStream out = below(2) == 0 ? new PrintStream(bytes) : new PrintStream(bytes) {
                @Override public void print(String piece) { super.print("<" + piece + ">"); }
            };
            Object noisy = new Object() { @Override public String toString() { out.print('!'); return "" + 1 / below(2); } };
            try {
                out.printf("%d %s %d", below(9), below(2) == 0 ? noisy : "quiet", below(2) == 0 ? "text" : 5);
            } catch (RuntimeException e) { out.print(e.getClass()); }
            return bytes.toByteArray();
        });
        StringWriter written = new StringWriter();
        new PrintWriter(new BufferedWriter(written), true).printf("%d flushed, ", 1);
        new PrintWriter(new BufferedWriter(written)).printf("%d held back", 2);
        System.out.printf("%s%n", written).printf(Locale.GERMANY, "%,.2f%n", 1234.5);
        Locale.setDefault(Locale.Category.FORMAT, Locale.GERMANY);
        System.out.printf("%,.2f %s%n", 1234.5, String.format("%5000d", 1).length());
    }
}
