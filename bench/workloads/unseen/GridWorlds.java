// Two-dimensional arrays and points: the game of life, a carved maze solved by A*, and a flood fill.
import java.util.*;

public class GridWorlds {
    record Point(int x, int y) {
        List<Point> neighbours(int step) {
            return List.of(new Point(x + step, y), new Point(x - step, y), new Point(x, y + step), new Point(x, y - step));
        }
    }

    record Step(Point point, int cost, int estimate) {}

    static boolean[][] nextGeneration(boolean[][] cells) {
        int size = cells.length;
        boolean[][] next = new boolean[size][size];
        for (int y = 0; y < size; y++) {
            for (int x = 0; x < size; x++) {
                int alive = 0;
                for (int dy = -1; dy <= 1; dy++)
                    for (int dx = -1; dx <= 1; dx++)
                        if ((dx != 0 || dy != 0) && cells[(y + dy + size) % size][(x + dx + size) % size]) alive++;
                next[y][x] = alive == 3 || alive == 2 && cells[y][x];
            }
        }
        return next;
    }

    static int flood(boolean[][] cells, int x, int y) {
        if (x < 0 || y < 0 || x >= cells.length || y >= cells.length || !cells[y][x]) return 0;
        cells[y][x] = false;
        return 1 + flood(cells, x + 1, y) + flood(cells, x - 1, y) + flood(cells, x, y + 1) + flood(cells, x, y - 1);
    }

    static char[][] carve(int size, Random random) {
        char[][] maze = new char[size][size];
        for (char[] row : maze) Arrays.fill(row, '#');
        Stack<Point> trail = new Stack<>();
        trail.push(new Point(1, 1));
        maze[1][1] = ' ';
        while (!trail.isEmpty()) {
            Point here = trail.peek();
            List<Point> choices = new ArrayList<>(here.neighbours(2));
            choices.removeIf(p -> p.x < 0 || p.y < 0 || p.x >= size || p.y >= size || maze[p.y][p.x] != '#');
            if (choices.isEmpty()) {
                trail.pop();
                continue;
            }
            Point next = trail.push(choices.get(random.nextInt(choices.size())));
            maze[next.y][next.x] = maze[(here.y + next.y) / 2][(here.x + next.x) / 2] = ' ';
        }
        return maze;
    }

    static int solve(char[][] maze) {
        Point goal = new Point(maze.length - 2, maze.length - 2);
        PriorityQueue<Step> open = new PriorityQueue<>(Comparator.comparingInt(Step::estimate));
        Set<Point> seen = new HashSet<>();
        for (open.add(new Step(new Point(1, 1), 0, 0)); !open.peek().point().equals(goal); ) {
            Step step = open.poll();
            for (Point next : step.point().neighbours(1))
                if (maze[next.y][next.x] == ' ' && seen.add(next))
                    open.add(new Step(next, step.cost() + 1, step.cost() + goal.x - next.x + goal.y - next.y));
        }
        return open.peek().cost();
    }

    public static void main(String[] args) {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        Random random = new Random(37);
        boolean[][] cells = new boolean[96][96];
        for (boolean[] row : cells) for (int x = 0; x < row.length; x++) row[x] = random.nextInt(3) == 0;
        for (int generation = 0; generation < 100 * scale; generation++) cells = nextGeneration(cells);
        int islands = 0, steps = 0;
        for (int y = 0; y < cells.length; y++) for (int x = 0; x < cells.length; x++) if (flood(cells, x, y) > 0) islands++;
        for (int i = 0; i < 8 * scale; i++) steps += solve(carve(101, random));
        System.out.println(islands + " islands, " + steps + " steps through the mazes");
    }
}
