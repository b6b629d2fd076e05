// Checks hot loops that catch bad indexes and divisions by zero, whether or not the handler looks at the exception.
public class IgnoredExceptions {
    static int steps;

    static int neighbours(int[][] grid, int row, int column) {
        int sum = 0;
        for (int i = -1; i <= 1; i++) {
            for (int j = -1; j <= 1; j++) {
                try {
                    sum++;
                    sum += grid[row + i][column + j];
                    grid[row + i][column + j + 1] ^= sum;
                    steps++;
                } catch (ArrayIndexOutOfBoundsException outside) {
                    sum *= 3;
                }
            }
        }
        return sum;
    }

    static long element(long[] values, int index) { return 1 + values[index]; }
    static synchronized long lockedElement(long[] values, int index) { return values[index]; }

    static long fromCallees(long[] values, int index, long divisor) {
        long result = 7;
        try {
            result += 2 * element(values, index) / divisor;
            result += lockedElement(values, index + 1) % (int) (divisor - 1);
        } catch (IndexOutOfBoundsException outside) {
            result -= 100;
        } catch (ArithmeticException zero) {
            result -= 10000;
        }
        return result;
    }

    static int looksSometimes(byte[] values, int index) {
        try {
            try {
                return values[index];
            } finally {
                steps++;
            }
        } catch (ArrayIndexOutOfBoundsException outside) {
            return index == 9 ? outside.getClass().getName().length() : -1;
        }
    }

    public static void main(String[] args) {
        int[][] grid = {{1, 2, 3}, {4, 5}, {6, 7, 8, 9}};
        long[] longs = {5, -6, 70, 800};
        long sum = 0;
        for (int i = 0; i < 30000; i++) {
            sum = sum * 31 + neighbours(grid, i % 4, i % 5) + fromCallees(longs, i % 7 - 1, i % 3);
            sum += looksSometimes(new byte[] {1, 2, 3}, i % 16 - 2);
        }
        System.out.println(sum + " " + steps + " " + Thread.holdsLock(IgnoredExceptions.class));
        grid[1] = null;
        try {
            neighbours(grid, 0, 0);
        } catch (NullPointerException expected) {
            System.out.println(expected.getMessage());
        }
    }
}
