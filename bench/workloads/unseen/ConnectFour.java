// Game search: alpha-beta with an enum board, a scoring function and a table of seen positions.
import java.util.*;

public class ConnectFour {
    enum Piece {
        NONE, RED, YELLOW;

        Piece opponent() { return this == RED ? YELLOW : RED; }
    }

    static final int COLUMNS = 7, ROWS = 6, WIN = 100000;
    static final int[][] DIRECTIONS = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
    final Piece[][] board = new Piece[COLUMNS][ROWS];
    final int[] heights = new int[COLUMNS];
    final Map<Long, Integer> scores = new HashMap<>();
    long key, visited;

    ConnectFour() {
        for (Piece[] column : board) Arrays.fill(column, Piece.NONE);
    }

    Piece at(int column, int row) {
        return column < 0 || column >= COLUMNS || row < 0 || row >= ROWS ? null : board[column][row];
    }

    void toggle(int column, int row, Piece piece) {
        long mixed = (column * 64L + row * 4 + piece.ordinal()) * 0x9e3779b97f4a7c15L;
        key ^= mixed ^ mixed >>> 29;
    }

    boolean drop(int column, Piece piece) {
        int row = heights[column]++;
        board[column][row] = piece;
        toggle(column, row, piece);
        for (int[] step : DIRECTIONS) {
            int run = 1;
            for (int sign = -1; sign <= 1; sign += 2)
                for (int n = sign; at(column + n * step[0], row + n * step[1]) == piece; n += sign) run++;
            if (run >= 4) return true;
        }
        return false;
    }

    void undo(int column) {
        int row = --heights[column];
        toggle(column, row, board[column][row]);
        board[column][row] = Piece.NONE;
    }

    int scoreForRed() {
        int total = 0;
        for (int column = 0; column < COLUMNS; column++) {
            for (int row = 0; row < heights[column]; row++) {
                int worth = 3 - Math.abs(3 - column);
                for (int[] step : DIRECTIONS) if (at(column + step[0], row + step[1]) == board[column][row]) worth += 2;
                total += switch (board[column][row]) {
                    case RED -> worth;
                    case YELLOW -> -worth;
                    case NONE -> 0;
                };
            }
        }
        return total;
    }

    int search(Piece mover, int depth, int alpha, int beta) {
        visited++;
        if (depth == 0) return scores.computeIfAbsent(key, k -> scoreForRed()) * (mover == Piece.RED ? 1 : -1);
        for (int column = 0; column < COLUMNS && alpha < beta; column++)
            if (heights[column] < ROWS) alpha = Math.max(alpha, tryMove(mover, column, depth, alpha, beta));
        return alpha;
    }

    int tryMove(Piece mover, int column, int depth, int alpha, int beta) {
        int value = drop(column, mover) ? WIN + depth : -search(mover.opponent(), depth - 1, -beta, -alpha);
        undo(column);
        return value;
    }

    public static void main(String[] args) {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        for (int round = 0; round < scale; round++) {
            ConnectFour game = new ConnectFour();
            StringBuilder moves = new StringBuilder();
            for (Piece mover = Piece.RED; moves.length() < 16; mover = mover.opponent()) {
                int best = -1, bestValue = -2 * WIN;
                for (int column = 0; column < COLUMNS; column++) {
                    int value = game.heights[column] < ROWS ? game.tryMove(mover, column, 6, bestValue, 2 * WIN) : bestValue;
                    if (value > bestValue) {
                        best = column;
                        bestValue = value;
                    }
                }
                moves.append(best);
                if (game.drop(best, mover)) break;
            }
            System.out.println(moves + " after " + game.visited + " positions");
        }
    }
}
