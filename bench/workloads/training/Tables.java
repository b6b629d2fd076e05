// Dynamic programming in one and two dimensions.
public class Tables {
    static String letters(int length, int step) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < length; i++) text.append((char) ('a' + i * i / step % 5));
        return text.toString();
    }

    static int commonSubsequence(int n) {
        String a = letters(n, 3), b = letters(n, 7);
        int[][] best = new int[n + 1][n + 1];
        for (int i = 1; i <= a.length(); i++)
            for (int j = 1; j <= b.length(); j++)
                if (a.charAt(i - 1) == b.charAt(j - 1)) best[i][j] = best[i - 1][j - 1] + 1;
                else best[i][j] = Math.max(best[i - 1][j], best[i][j - 1]);
        return best[n][n];
    }

    static int editDistance(int n) {
        char[] a = letters(n, 3).toCharArray(), b = letters(n, 11).toCharArray();
        int[] previous = new int[n + 1], current = new int[n + 1];
        for (int j = 0; j <= n; j++) previous[j] = j;
        for (int i = 0; i < n; i++) {
            current[0] = i + 1;
            for (int j = 0; j < n; j++)
                current[j + 1] = Math.min(Math.min(current[j] + 1, previous[j + 1] + 1), previous[j] + (a[i] == b[j] ? 0 : 1));
            int[] held = previous; previous = current; current = held;
        }
        return previous[n];
    }

    static int knapsack(int items, int capacity) {
        int[] best = new int[capacity + 1];
        for (int item = 0; item < items; item++) {
            int weight = item * 17 % 190 + 1, value = item * 29 % 101;
            for (int w = capacity; w >= weight; w--) if (best[w - weight] + value > best[w]) best[w] = best[w - weight] + value;
        }
        return best[capacity];
    }

    static long coins(int amount) {
        long[] ways = new long[amount + 1];
        ways[0] = 1;
        for (int coin : new int[] {1, 2, 5, 10, 20, 50, 100, 200, 500, 1000})
            for (int sum = coin; sum <= amount; sum++) ways[sum] = (ways[sum] + ways[sum - coin]) % 998244353;
        return ways[amount];
    }

    static int risingRun(int n) {
        int[] values = new int[n], length = new int[n];
        for (int i = 0; i < n; i++) {
            values[i] = i * 7919 % 2003;
            for (int j = 0; j < i; j++) if (values[j] < values[i] && length[j] + 1 > length[i]) length[i] = length[j] + 1;
        }
        return length[n - 1];
    }

    static int shortestPaths(int n) {
        int[][] d = new int[n][n];
        for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) d[i][j] = (i * 31 + j * j) % 97 + 1;
        for (int k = 0; k < n; k++)
            for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) if (d[i][k] + d[k][j] < d[i][j]) d[i][j] = d[i][k] + d[k][j];
        return d[3][n - 1];
    }

    public static void main(String[] args) {
        System.out.println(commonSubsequence(1100));
        System.out.println(editDistance(1100));
        System.out.println(knapsack(200, 10000));
        System.out.println(coins(150000));
        System.out.println(risingRun(2000));
        System.out.println(shortestPaths(130));
    }
}
