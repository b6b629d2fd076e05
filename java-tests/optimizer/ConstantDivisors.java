import java.util.Random;

/** Division by a constant becomes a multiplication, and must agree with division by a variable. */
public class ConstantDivisors {
    static long checked;

    static void same(long value, long divisor, long quotient, long remainder, boolean divides) {
        if (quotient != value / divisor || remainder != value % divisor || divides != (value % divisor == 0))
            System.out.println("wrong: " + value + " by " + divisor);
        checked += quotient ^ remainder;
    }

    static void ints(int v) {
        same(v, 2, v / 2, v % 2, v % 2 == 0);
        same(v, 3, v / 3, v % 3, v % 3 == 0);
        same(v, 5, v / 5, v % 5, v % 5 == 0);
        same(v, 6, v / 6, v % 6, v % 6 == 0);
        same(v, 7, v / 7, v % 7, v % 7 == 0);
        same(v, 10, v / 10, v % 10, v % 10 == 0);
        same(v, 12, v / 12, v % 12, v % 12 == 0);
        same(v, 64, v / 64, v % 64, v % 64 == 0);
        same(v, 100, v / 100, v % 100, v % 100 == 0);
        same(v, 641, v / 641, v % 641, v % 641 == 0);
        same(v, 1000, v / 1000, v % 1000, v % 1000 == 0);
        same(v, 65535, v / 65535, v % 65535, v % 65535 == 0);
        same(v, 65536, v / 65536, v % 65536, v % 65536 == 0);
        same(v, 1000000007, v / 1000000007, v % 1000000007, v % 1000000007 == 0);
        same(v, 1073741824, v / 1073741824, v % 1073741824, v % 1073741824 == 0);
        same(v, 1073741825, v / 1073741825, v % 1073741825, v % 1073741825 == 0);
        same(v, 2147483647, v / 2147483647, v % 2147483647, v % 2147483647 == 0);
        same(v, 1, v / 1, v % 1, v % 1 == 0);
        same(v, -3, v / -3, v % -3, v % -3 == 0);
    }

    static void longs(long v) {
        same(v, 2L, v / 2L, v % 2L, v % 2L == 0);
        same(v, 3L, v / 3L, v % 3L, v % 3L == 0);
        same(v, 7L, v / 7L, v % 7L, v % 7L == 0);
        same(v, 10L, v / 10L, v % 10L, v % 10L == 0);
        same(v, 1024L, v / 1024L, v % 1024L, v % 1024L == 0);
        same(v, 1000000007L, v / 1000000007L, v % 1000000007L, v % 1000000007L == 0);
        same(v, 4294967296L, v / 4294967296L, v % 4294967296L, v % 4294967296L == 0);
        same(v, 4294967297L, v / 4294967297L, v % 4294967297L, v % 4294967297L == 0);
        same(v, 999999999999999989L, v / 999999999999999989L, v % 999999999999999989L, v % 999999999999999989L == 0);
        same(v, 4611686018427387904L, v / 4611686018427387904L, v % 4611686018427387904L, v % 4611686018427387904L == 0);
        same(v, 4611686018427387905L, v / 4611686018427387905L, v % 4611686018427387905L, v % 4611686018427387905L == 0);
        same(v, 9223372036854775807L, v / 9223372036854775807L, v % 9223372036854775807L, v % 9223372036854775807L == 0);
        same(v, -1L, v / -1L, v % -1L, v % -1L == 0);
    }

    public static void main(String[] args) {
        Random random = new Random(1);
        for (int i = 0; i < 3000; i++) {
            long nearAPower = (1L << i % 64) + i / 64 % 5 - 2;
            for (long value : new long[] {random.nextLong() >> i % 64, nearAPower, -nearAPower}) {
                ints((int) value);
                longs(value);
            }
        }
        System.out.println(checked);
    }
}
