// Checks each conditional jump on ints at the edges, and jumps over more than 32 KB.
public class Branches {
    static String bit(boolean b) { return b ? "1" : "0"; }
    // javac writes a finally block twice, so ten of them, one inside another, make the loop's body long enough for goto_w.
    static int far(int trips) {
        int n = 0;
        for (int i = 0; i < trips; i++) {
            try { n++; } finally { try { n++; } finally { try { n++; } finally { try { n++; } finally { try { n++; } finally {
            try { n++; } finally { try { n++; } finally { try { n++; } finally { try { n++; } finally { try { n++; } finally {
                n += 1000; n *= 3; n += 2000; n ^= 77;
            } } } } } } } } } }
        }
        return n;
    }
    public static void main(String[] args) {
        int[] values = {Integer.MIN_VALUE, -65536, -1, 0, 1, 65536, 65537, Integer.MAX_VALUE};
        for (int a : values) {
            System.out.print(bit(a == 0) + bit(a != 0) + bit(a < 0) + bit(a >= 0) + bit(a > 0) + bit(a <= 0));
            for (int b : values) System.out.print(" " + bit(a == b) + bit(a != b) + bit(a < b) + bit(a >= b) + bit(a > b) + bit(a <= b));
            System.out.println();
        }
        System.out.println(far(0) + " " + far(2));
    }
}
