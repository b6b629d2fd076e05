// Checks how a NullPointerException's message rebuilds the null expression: nesting, merges, locals and parameters.
import java.lang.invoke.MethodHandle;
import java.util.List;
import java.util.function.Function;

public class NullExpressions {
    NullExpressions next;
    NullExpressions[][] grid;
    static int[] indexes = {0};
    static NullExpressions none;

    static NullExpressions chain(int length) {
        NullExpressions first = new NullExpressions();
        if (length > 1) first.next = chain(length - 1);
        return first;
    }
    static Object nothing(StringBuilder a, Object[] b, String c, List<String> d, long[][] e) { return null; }
    static int zero() { return 0; }

    void own() { next.next.own(); }
    void wide(long a, double b, String c) { c.length(); }
    static void reassigned(String text) { text = null; text.length(); }
    static void maybeReassigned(String text, boolean flag) { if (flag) text = "x"; text.length(); }
    static void walked(NullExpressions node) { while (true) node = node.next; }
    static void inHandler(String text) {
        text = null;
        try { throw new Error(); } catch (Error e) { text.length(); }
    }
    static void stepped(NullExpressions[] row, int index) { index++; row[index].own(); }

    static void run(int k) throws Throwable {
        NullExpressions node = chain(7);
        node.grid = new NullExpressions[300][300];
        int one = 1;
        switch (k) {
            case 0 -> node.next.next.next.next.next.next.next.own();
            case 1 -> node.grid[5][200].own();
            case 2 -> node.grid[one][indexes[0]].own();
            case 3 -> node.grid[one + 1][zero()].own();
            case 4 -> (k > 0 ? none : node).own();
            case 5 -> ((String) nothing(null, null, null, null, null)).length();
            case 6 -> new NullExpressions().own();
            case 7 -> node.wide(1, 2, null);
            case 8 -> reassigned("x");
            case 9 -> maybeReassigned(null, false);
            case 10 -> walked(node);
            case 11 -> inHandler("x");
            case 12 -> stepped(new NullExpressions[2], 0);
            case 13 -> ((long[]) null)[0] = 1L;
            case 14 -> (new String[1])[0].length();
            case 15 -> chain(1).next.next = node;
            case 16 -> ((Function<String, Integer>) String::length).apply(null);
            case 17 -> ((Object[]) null).clone();
            case 18 -> ((MethodHandle) null).invokeExact();
            case 19 -> System.arraycopy(null, 0, indexes, 0, 0);
            default -> { String text = null; switch (text) { case "a": break; default: } }
        }
    }

    public static void main(String[] args) throws Throwable {
        for (int k = 0; k <= 20; k++) {
            try {
                run(k);
            } catch (NullPointerException e) {
                System.out.println(k + ": " + e.getMessage());
            }
        }
    }
}
