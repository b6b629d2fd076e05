// Checks the regular-expression machine on seeded patterns and texts, down to all that a Matcher shows.
import java.nio.CharBuffer;
import java.util.*;
import java.util.regex.*;
public class RegexMethods {
    static final Random random = new Random(Integer.getInteger("seed", 9));
    static final int ROUNDS = 60 * Integer.getInteger("scale", 1);
    static final int FLAGS = Pattern.CASE_INSENSITIVE | Pattern.MULTILINE | Pattern.DOTALL | Pattern.UNICODE_CASE | Pattern.UNIX_LINES;
    static int below(int bound) { return random.nextInt(bound); }
    static String pick(String... choices) { return choices[below(choices.length)]; }
    static String atom(int depth) {
        if (depth > 0 && below(3) == 0)
            return pick("(", "(", "(", "(", "(?:", "(?:", "(?>", "(?=", "(?!", "(?i:", "(?m:") + choice(depth - 1) + ")";
        if (below(60) == 0) return pick("(?<=a)", "\\1", "\\R", "\\G", "\u4e2d", "(?d)$", "(?U)\\b", "(?iu)\u00c9a");
        if (below(8) == 0) return pick("^", "$", "\\b", "\\B", "\\z", "\\Z", "(?m:^)", "(?m:$)");
        return pick("a", "a", "b", "ab", "abab", ".", "[ab]", "[^a]", "\\w", "\\s", "\\n", "\\p{L}", "\u00e9");
    }
    static String choice(int depth) {
        StringBuilder pattern = new StringBuilder();
        for (int n = below(20) == 0 ? 0 : 1 + below(3); n > 0; n--) {
            pattern.append(atom(depth));
            if (below(5) < 2) pattern.append(pick("*", "+", "?", "{2}", "{0,2}", "{1,3}", "{2,}")).append(pick("", "", "", "?", "+"));
        }
        return below(4) == 0 ? pattern + "|" + choice(depth) : pattern.toString();
    }
    static CharSequence text() {
        String alphabet = pick("ab", "ab", "ab ", "abAB\n", "a\r\n", "ab\u00e9\u0085 ", "aabb\u2028\u4e2d\ud83d\ude00");
        StringBuilder text = new StringBuilder();
        for (int n = below(11); n > 0; n--) text.append(alphabet.charAt(below(alphabet.length())));
        return below(4) == 0 ? CharBuffer.wrap(("x" + text).toCharArray(), 1, text.length()) : below(4) == 0 ? text : text.toString();
    }
    static void exercise(Pattern pattern, Pattern other, StringBuilder log) {
        CharSequence text = text();
        Matcher matcher = pattern.matcher(text);
        if (below(3) == 0) {
            int from = below(text.length() + 1);
            matcher.region(from, from + below(text.length() - from + 1)).useAnchoringBounds(below(2) == 0).useTransparentBounds(below(2) == 0);
        }
        for (int step = 0; step < 4; step++) {
            if (below(20) == 0) matcher.usePattern(other);
            if (below(20) == 0) matcher.reset();
            boolean found = below(4) == 0 ? matcher.matches() : below(4) == 0 ? matcher.lookingAt() : matcher.find();
            log.append(found).append(matcher.hitEnd()).append(matcher.requireEnd());
            for (int group = 0; found && group <= matcher.groupCount(); group++)
                log.append(' ').append(matcher.start(group)).append('-').append(matcher.end(group));
        }
    }
    static void attempt(java.util.function.Supplier<Object> action) {
        try {
            System.out.println(action.get());
        } catch (RuntimeException e) {
            System.out.println(e.getClass() + " " + Arrays.stream(e.getStackTrace()).map(StackTraceElement::getMethodName).toList());
        }
    }
    public static void main(String[] args) {
        Pattern digits = Pattern.compile("\\d+");
        Pattern previous = Pattern.compile("");
        for (int round = 0; round < ROUNDS; round++) {
            Pattern pattern = Pattern.compile(choice(2), below(3) == 0 ? random.nextInt() & FLAGS : 0);
            StringBuilder log = new StringBuilder();
            for (int i = 0; i < 30; i++) exercise(pattern, previous, log);
            log.append(text().toString().replaceAll(pattern.pattern(), "<$0>"));
            System.out.println(pattern.pattern().replaceAll("[^ -~]", "#") + " " + log.toString().hashCode());
            previous = pattern;
        }
        // Without the JDK's memory of failures, this one would take for ever.
        for (int i = 0; i < 6; i++) System.out.print("a".repeat(40).matches("(a|aa?)*b") + " ");
        System.out.println(Pattern.compile("a") == Pattern.compile("a"));
        for (int i = 0; i < 3; i++) {
            attempt(() -> "text".matches("(unclosed"));
            attempt(() -> { Matcher m = digits.matcher("1 2"); return m.replaceAll(found -> m.reset().toString()); });
            attempt(() -> { StringBuilder text = new StringBuilder("a12"); Matcher m = digits.matcher(text); text.setLength(1); return m.find(); });
            attempt(() -> { Matcher m = digits.matcher("none"); m.find(); return m.group(); });
            attempt(() -> digits.matcher(new CharSequence() {
                public int length() { return 9; }
                public char charAt(int index) { return (char) ('1' + 1 / (4 - index)); }
                public CharSequence subSequence(int start, int end) { return this; }
            }).matches());
            attempt(() -> digits.matcher("x".repeat(50_000) + "7".repeat(50_000)).replaceAll("").length());
            attempt(() -> "ab,".repeat(200).matches("((a|b)+?,)*"));
        }
        Scanner in = new Scanner("12 -7 1,234 x9 2.5e3 NaN rest of line\r\n".repeat(30)).useLocale(Locale.US);
        List<Object> tokens = new ArrayList<>();
        while (in.hasNext())
            tokens.add(List.of(in.nextInt(), in.nextLong(), in.nextInt(), in.match().group(), in.hasNextInt(), in.next(), in.nextDouble(), in.nextFloat(), in.nextLine()));
        for (Locale locale : List.of(Locale.US, Locale.UK, Locale.ROOT, Locale.GERMANY)) {
            Locale.setDefault(locale);
            for (in = new Scanner("-1,234.5 +7 1.234,5 -\u221e NaN 7-"); in.hasNext();) System.out.print((in.hasNextDouble() ? in.nextDouble() : in.next().length() + "?") + " ");
        }
        System.out.println(tokens.size() + " " + new HashSet<>(tokens));
    }
}
