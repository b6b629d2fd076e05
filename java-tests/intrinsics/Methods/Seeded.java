// What the checks share. -Dseed=N gives other inputs, and -Dscale=N that many times more.
import java.util.*;
import java.util.concurrent.Callable;
class Seeded {
    static final Random random = new Random(Integer.getInteger("seed", 1));
    static int rounds;
    static void begin(String family, int usualRounds) {
        System.out.println(family);
        rounds = usualRounds * Integer.getInteger("scale", 1);
    }
    // Prints one digest of all that the action gives or throws.
    static void check(String name, Callable<Object> action) {
        long digest = 0;
        for (int round = 0; round < rounds; round++) {
            String outcome;
            try {
                outcome = Arrays.deepToString(new Object[] {action.call()});
            } catch (Exception e) {
                outcome = e.getClass().getName();
            }
            for (int i = 0; i < outcome.length(); i++) digest = digest * 1000003 + outcome.charAt(i);
        }
        System.out.println(name + " " + digest);
    }
    static int below(int bound) { return random.nextInt(bound); }
    static final String[] ALPHABETS = {"ab", "abAB ,\t", "aI i.|zZ@[`{09", "a\u00e9\u00c9\u00ff\u00b5 ", "ab\u0130\u4e2d\u0161 ,", "a\ud83d\ude00\0"};
    static String text(int longest) {
        String alphabet = ALPHABETS[below(ALPHABETS.length)];
        char[] chars = new char[below(longest + 1)];
        for (int i = 0; i < chars.length; i++) chars[i] = alphabet.charAt(below(alphabet.length()));
        return new String(chars);
    }
    static String text() { return text(below(4) == 0 ? 70 : 12); }
    static String part() { return below(30) == 0 ? null : text(3); }
    static char character() { return (text(3) + "a").charAt(0); }
}
