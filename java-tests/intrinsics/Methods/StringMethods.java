// Checks the intrinsics of String on seeded inputs, bad ones included.
import java.nio.*;
import java.nio.charset.*;
import java.util.*;
class StringMethods extends Seeded {
    static int index() { return below(20) == 0 ? random.nextInt() : below(12) - 1; }
    // Also tells whether the string itself came back, and whether the result has the coder that equals relies on.
    static Object change(java.util.function.UnaryOperator<String> method) {
        String before = text(), after = method.apply(before);
        return List.of(after, before == after, after.equals(new StringBuilder().append(after.toCharArray()).toString()));
    }
    static Charset charset() { return List.of(StandardCharsets.UTF_8, StandardCharsets.ISO_8859_1, StandardCharsets.US_ASCII).get(below(3)); }
    static Locale locale() { return Locale.forLanguageTag(List.of("", "en", "tr", "az", "lt").get(below(5))); }
    static void run() throws Exception {
        begin("StringMethods", 150);
        check("equals", () -> List.of(text(2).equals(part()), text().equals(below(9)), change(s -> s.equals(new String(s.toCharArray())) ? s : "no")));
        check("equals, long", () -> { String s = "ab".repeat(below(30)); return (s + text(1)).equals(s + text(1)); });
        check("hashCode", () -> { String s = text(); return s.hashCode() + " " + s.hashCode(); });
        check("compareTo", () -> { String s = text(); return (s + text(2)).compareTo(below(30) == 0 ? null : s + text(2)); });
        check("equalsIgnoreCase", () -> text(1).equalsIgnoreCase(part()));
        check("compareToIgnoreCase", () -> text(3).compareToIgnoreCase(part()));
        check("startsWith", () -> List.of(text().startsWith(part()), text().startsWith(part(), index()), text().endsWith(part())));
        check("regionMatches", () -> text().regionMatches(index(), text(), index(), below(4) - 1));
        check("indexOf char", () -> List.of(text().indexOf(character()), text().indexOf(character(), index()), text().indexOf(0x1f600), text().indexOf(-1)));
        check("indexOf", () -> List.of(text().indexOf(part()), text().indexOf(part(), index()), text().contains(part())));
        check("indexOf, many near misses", () -> ("a".repeat(below(60)) + text()).indexOf("aa" + text(2)));
        check("lastIndexOf", () -> List.of(text().lastIndexOf(character()), text().lastIndexOf(character(), index()), text().lastIndexOf(part()), text().lastIndexOf(part(), index())));
        check("substring", () -> change(s -> below(2) == 0 ? s.substring(index()) : s.substring(below(3), below(3) == 0 ? s.length() : index())));
        check("trim", () -> change(String::trim));
        check("concat", () -> change(s -> s.concat(part())));
        check("join", () -> change(s -> below(2) == 0 ? String.join(text(1), s, part(), part()) : new StringJoiner(text(1), text(1), text(1)).add(s).toString()));
        check("replace", () -> change(s -> s.replace(part(), part())));
        check("replace char", () -> change(s -> s.replace(character(), character())));
        check("toLowerCase", () -> change(s -> s.toLowerCase(locale())));
        check("toUpperCase", () -> change(s -> s.toUpperCase(locale())));
        check("split", () -> text().split(List.of(",", " ", "a", "\\s+", "\\|", "\\.", ".", "\\s", "ab", "\u00e9", "\\").get(below(11))));
        check("split at spaces", () -> text().split("\\s+"));
        check("toCharArray", () -> text().toCharArray());
        check("getChars", () -> { char[] to = new char[12]; text().getChars(below(3), index(), to, index()); return to; });
        check("valueOf", () -> change(s -> String.valueOf(character())));
        check("constructors", () -> change(s -> below(2) == 0 ? new String(s.toCharArray()) : new String(s.toCharArray(), index(), below(5) - 1)));
        check("getBytes", () -> text().getBytes(charset()));
        check("from bytes", () -> change(s -> new String(s.getBytes(charset()), charset())));
        check("encoder", () -> { ByteBuffer bytes = charset().encode(CharBuffer.wrap(text().toCharArray())); return bytes.limit() + " " + charset().decode(bytes); });
    }
}
