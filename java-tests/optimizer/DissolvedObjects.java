import java.util.ArrayList;
import java.util.List;

/** Objects that hot code never makes must appear, whole and once, when a rare path needs them. */
public class DissolvedObjects {
    static final class Point {
        int x;
        long y;
        double z;
        float w;
        boolean seen;
        byte small;
        char letter;
        Object tag;
    }

    static final class Pair {
        final Point first;
        final Point second;

        Pair(Point first, Point second) {
            this.first = first;
            this.second = second;
        }
    }

    static Object escaped;

    static String show(Point p) {
        return p.x + " " + p.y + " " + p.z + " " + p.w + " " + p.seen + " " + p.small + " " + (int) p.letter + " " + p.tag;
    }

    static long rarelyEscapes(int i, Object tag) {
        Point p = new Point();
        p.x = i;
        p.y = i * 3_000_000_000L;
        p.z = i / 7.0;
        p.w = i / 3f;
        p.small = (byte) i;
        p.letter = (char) -i;
        p.tag = tag;
        if (i % 2 == 0) p.seen = true;
        Pair pair = new Pair(p, p);
        if (i % 5000 == 4999) {
            pair.first.x++;
            System.out.println(show(pair.second) + " " + (pair.first == pair.second));
            escaped = pair;
        }
        return pair.second.x + p.y + p.small;
    }

    static int survivesACatch(int[] values, int i) {
        Point p = new Point();
        try {
            for (int k = 0; k < 3; k++) {
                p.x += values[(i + k) % 4001];
                p.y++;
            }
        } catch (ArrayIndexOutOfBoundsException e) {
            System.out.println("after " + p.y + " of 3: " + p.x);
        }
        return p.x;
    }

    static int iterates(List<Integer> list, int round) {
        int sum = 0;
        for (int value : list) {
            sum += value;
            if (round == 6000 && value == 2) list.add(9);
        }
        return sum;
    }

    public static void main(String[] args) {
        long total = 0;
        int[] values = new int[4000];
        for (int i = 0; i < values.length; i++) values[i] = i * i;
        for (int i = 0; i < 16000; i++) total += rarelyEscapes(i, i % 3 == 0 ? null : "t") + survivesACatch(values, i);
        System.out.println(total + " " + show(((Pair) escaped).first));
        List<Integer> list = new ArrayList<>(List.of(1, 2, 3, 4));
        for (int round = 0; round < 7000; round++) {
            try {
                total += iterates(list, round);
            } catch (java.util.ConcurrentModificationException e) {
                System.out.println("modified in round " + round);
            }
        }
        System.out.println(total);
    }
}
