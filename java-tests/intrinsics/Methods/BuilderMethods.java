// Checks the intrinsics of StringBuilder and StringBuffer, and string concatenation, on seeded inputs, bad ones included.
import java.util.*;
class BuilderMethods extends Seeded {
    static int index() { return below(20) == 0 ? random.nextInt() : below(12) - 1; }
    interface Edit { void apply(StringBuilder builder); }
    static Object edit(Edit edit) {
        StringBuilder builder = below(3) == 0 ? new StringBuilder(text()) : below(2) == 0 ? new StringBuilder() : new StringBuilder(below(40));
        for (int i = below(5); i >= 0; i--) edit.apply(builder.append(text(6)));
        String result = builder.toString();
        return List.of(result, builder.capacity(), result.equals(new String(result.toCharArray())));
    }
    static long number() { return random.nextLong() >> below(64); }
    static double real() { return below(2) == 0 ? number() % 100000 / 100.0 : Math.scalb(random.nextDouble() - 0.5, below(50) - 15); }
    static Object object() { return new Object[] {null, text(), number(), (int) number(), real(), (float) real(), character(), true, (byte) number(), List.of(1)}[below(10)]; }
    static void run() throws Exception {
        begin("BuilderMethods", 150);
        check("append String", () -> edit(b -> b.append(part())));
        check("append Object", () -> edit(b -> b.append(object())));
        check("append CharSequence", () -> edit(b -> b.append(below(3) == 0 ? b : below(2) == 0 ? new StringBuilder(text()) : (CharSequence) part())));
        check("append range", () -> edit(b -> b.append(below(2) == 0 ? text() + "abcde" : new StringBuilder(text()), below(2), below(6))));
        check("append chars", () -> edit(b -> b.append(text().toCharArray()).append((text() + "abcde").toCharArray(), below(3), below(5))));
        check("append char", () -> edit(b -> b.append(character())));
        check("append numbers", () -> edit(b -> b.append((int) number()).append(number()).append(real()).append(Long.MIN_VALUE)));
        check("substring", () -> new StringBuilder(text()).substring(below(3), index()));
        check("charAt", () -> new StringBuilder(text()).charAt(index()));
        check("indexOf", () -> new StringBuilder(text()).indexOf(part(), index()));
        check("setLength", () -> edit(b -> b.setLength(below(9))));
        check("setCharAt", () -> edit(b -> b.setCharAt(below(3), character())));
        check("deleteCharAt", () -> edit(b -> b.deleteCharAt(below(3))));
        check("reverse", () -> edit(StringBuilder::reverse));
        check("StringBuffer", () -> { StringBuffer b = new StringBuffer(text()); String s = b.toString(); return s + b.append(character()).append(number()).append(text()) + b.capacity(); });
        check("concatenation", () -> text() + number() + character() + "\u00e9" + (int) number() + part() + (below(2) == 0) + (short) number());
        check("concatenation of reals", () -> real() + "\1\2" + (float) real() + "\u4e2d" + 0.0 * real());
        check("concatenation of objects", () -> "" + object() + object());
        check("concatenation, long", () -> { long a = number(); double b = real(); Object c = object(); return "" + a + b + c + a + b + c + a + b + c + a + b + c + a + b + c + text(); });
    }
}
