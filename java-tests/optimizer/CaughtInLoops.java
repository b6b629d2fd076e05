// options: -Xmx16m
// Checks that a hot loop can catch exceptions without end while an object that does not escape, its iterator, is in use.
import java.util.*;
public class CaughtInLoops {
    static final class Skip extends Exception {
        Skip() { super(null, null, false, false); }
    }
    static final Skip SKIP = new Skip();
    static int check(int value) throws Skip {
        if (value < 0) throw SKIP;
        return value;
    }
    static int total(List<Integer> values) {
        int sum = 0;
        for (int value : values) {
            try {
                sum += check(value);
            } catch (Skip e) {
                sum--;
            }
        }
        return sum;
    }
    public static void main(String[] args) {
        List<Integer> values = new ArrayList<>(List.of(4, -1, 7));
        long sum = 0;
        for (int i = 0; i < 1_000_000; i++) sum += total(values);
        System.out.println(sum);
    }
}
