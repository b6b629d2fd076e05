// Recursion and backtracking: calls, permutations, queens, sudoku, life.
public class Puzzles {
    static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
    static int ackermann(int m, int n) {
        if (m == 0) return n + 1;
        if (n == 0) return ackermann(m - 1, 1);
        return ackermann(m - 1, ackermann(m, n - 1));
    }

    static long hanoi(int discs, int from, int to, int via) {
        return discs == 0 ? 0 : hanoi(discs - 1, from, via, to) + 1 + hanoi(discs - 1, via, to, from);
    }

    static int pancakes(int n) {
        int[] order = new int[n], copy = new int[n], turns = new int[n];
        for (int i = 0; i < n; i++) order[i] = i;
        int most = 0;
        for (int level = 1, left = 120000; level < n && left > 0; ) {
            if (turns[level] >= level) { turns[level++] = 0; continue; }
            int other = level % 2 == 0 ? 0 : turns[level], held = order[other], flips = 0;
            order[other] = order[level]; order[level] = held;
            turns[level]++; level = 1; left--;
            for (int i = 0; i < n; i++) copy[i] = order[i];
            for (int k; (k = copy[0]) != 0; flips++) for (int i = 0; i < k; i++, k--) { int t = copy[i]; copy[i] = copy[k]; copy[k] = t; }
            if (flips > most) most = flips;
        }
        return most;
    }

    static class Queens {
        private final int size;
        private final int[] columns;
        Queens(int size) { this.size = size; columns = new int[size]; }
        private boolean safe(int row, int column) {
            for (int r = 0; r < row; r++) if (columns[r] == column || Math.abs(columns[r] - column) == row - r) return false;
            return true;
        }
        int place(int row) {
            if (row == size) return 1;
            int ways = 0;
            for (int c = 0; c < size; c++) if (safe(row, c)) { columns[row] = c; ways += place(row + 1); }
            return ways + (row == 0 ? byMasks(2047, 0, 0, 0) : 0);
        }
        static int byMasks(int all, int taken, int left, int right) {
            int ways = taken == all ? 1 : 0;
            for (int free = all & ~(taken | left | right), bit; free != 0; free ^= bit) {
                bit = free & -free;
                ways += byMasks(all, taken | bit, (left | bit) << 1, (right | bit) >> 1);
            }
            return ways;
        }
    }

    static boolean fits(int[][] grid, int row, int column, int digit) {
        for (int i = 0; i < 9; i++)
            if (grid[row][i] == digit || grid[i][column] == digit || grid[row / 3 * 3 + i / 3][column / 3 * 3 + i % 3] == digit) return false;
        return true;
    }

    static boolean solve(int[][] grid, int cell) {
        if (cell == 81) return true;
        int row = cell / 9, column = cell % 9;
        if (grid[row][column] != 0) return solve(grid, cell + 1);
        for (int digit = 1; digit <= 9; digit++) {
            if (!fits(grid, row, column, digit)) continue;
            grid[row][column] = digit;
            if (solve(grid, cell + 1)) return true;
            grid[row][column] = 0;
        }
        return false;
    }

    static int sudoku() {
        int sum = 0;
        for (int i = 0; i < 60; i++) {
            int[][] grid = new int[9][9];
            grid[0][i % 9] = i / 9 + 1;
            if (solve(grid, 0)) sum += grid[8][8];
        }
        return sum;
    }

    static int life(int size) {
        boolean[][] cells = new boolean[size][size];
        for (int i = 0; i < size * size; i++) cells[i / size][i % size] = i * i % 11 < 4;
        int births = 0;
        for (int generation = 0; generation < 40; generation++) {
            boolean[][] after = new boolean[size][size];
            for (int y = 0; y < size; y++)
                for (int x = 0; x < size; x++) {
                    int around = 0;
                    for (int dy = -1; dy <= 1; dy++)
                        for (int dx = -1; dx <= 1; dx++) {
                            int ny = y + dy, nx = x + dx;
                            if ((dx != 0 || dy != 0) && ny >= 0 && ny < size && nx >= 0 && nx < size && cells[ny][nx]) around++;
                        }
                    after[y][x] = around == 3 || cells[y][x] && around == 2;
                    if (around == 3) births++;
                }
            cells = after;
        }
        return births;
    }

    public static void main(String[] args) {
        System.out.println(fibonacci(30) + ackermann(2, 700) + hanoi(19, 0, 1, 2));
        System.out.println(pancakes(9));
        System.out.println(new Queens(9).place(0));
        System.out.println(sudoku());
        System.out.println(life(60));
    }
}
