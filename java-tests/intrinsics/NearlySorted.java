// Sorts and matches whose input takes another way through the C code: order that is there already, long
// literals, nested repetition, and operands of very different lengths.
import java.math.BigInteger;
import java.util.*;
import java.util.regex.*;

public class NearlySorted {
    public static void main(String[] args) {
        Random random = new Random(7);
        long sum = 0;
        for (int round = 0; round < 120; round++) {
            int length = 30 + random.nextInt(400), ordered = length - random.nextInt(1 + length / (1 + round % 12));
            double[] doubles = new double[length];
            short[] shorts = new short[length];
            String[] strings = new String[length];
            for (int i = 0; i < length; i++) {
                int value = i >= ordered ? random.nextInt(600) - 300 : round % 5 == 0 ? 100 - i : i / 2 - 100;
                doubles[i] = value / 4.0;
                shorts[i] = (short) value;
                strings[i] = "k" + (value + 5000);
            }
            Arrays.sort(doubles);
            Arrays.sort(shorts, 1, length - 1);
            Arrays.sort(strings);
            sum = 31 * sum + Arrays.hashCode(doubles) + Arrays.hashCode(shorts) + Arrays.hashCode(strings);
        }
        System.out.println(sum);

        Pattern words = Pattern.compile("^(\\w+\\s?)*$"), literal = Pattern.compile("needle in a (\\w+)");
        for (String text : new String[] {"two words", "customernumber100000100000100000100000!", "still matches"})
            for (int i = 0; i < 4; i++) System.out.print(words.matcher(text).matches() + " ");
        for (String text : new String[] {"a needle in a box, a needle in a ", "needle in a needle in a hay", "needle in", "\u20ac needle in a bank"}) {
            for (int i = 0; i < 4; i++) {
                Matcher matcher = literal.matcher(text).region(i, text.length() - i % 2);
                while (matcher.find()) System.out.print(matcher.start() + matcher.group(1) + " ");
                System.out.print(matcher.hitEnd() + " ");
            }
            System.out.println();
        }

        BigInteger huge = new BigInteger(9000, random).negate(), small = new BigInteger(700, random);
        System.out.println(huge.shiftRight(8990) + " " + small.divide(huge) + " " + small.negate().mod(huge.negate()).hashCode());
    }
}
