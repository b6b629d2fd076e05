import java.util.function.IntSupplier;

/** What hot code assumed stops being true: classes, branches, and checks that were moved out of loops. */
public class FailedGuesses {
    static class Shape {
        int sides() { return 0; }
    }

    static class Square extends Shape {
        int[] lengths = {1, 2, 3, 4};
        int sides() { return 4; }
    }

    static class Triangle extends Shape {
        long area = -1;
        int sides() { return 3; }
    }

    static class Blob extends Shape {}

    static class Late {
        static int value = announce();

        static int announce() {
            System.out.println("Late is initialised");
            return 7;
        }
    }

    static int sides(Shape shape, long before, double also) {
        return (int) (before + shape.sides() + also);
    }

    static int castInLoop(Object maybe, int rounds) {
        int sum = 0;
        boolean isSquare = maybe instanceof Square;
        for (int i = 0; i < rounds; i++) {
            if (isSquare) sum += ((Square) maybe).lengths[2];
            sum++;
        }
        return sum;
    }

    static int done;

    static int divideInLoop(int[] table, int index, int divisor, int rounds) {
        int sum = 0;
        for (int i = 0; i < rounds; i++) {
            done++;
            if (i > 1) sum += table[index] / divisor;
        }
        return sum;
    }

    static int aliases(int[] a, int[] b, Square s, Square t) {
        int sum = 0;
        for (int i = 0; i < 4; i++) {
            sum += a[0] + s.lengths.length;
            b[0] = i;
            t.lengths = new int[i];
        }
        return sum + a[0] + s.lengths.length;
    }

    static void report(String what, IntSupplier action) {
        done = 0;
        try {
            System.out.println(what + " " + action.getAsInt());
        } catch (RuntimeException e) {
            System.out.println(what + " after " + done + ": " + e + " at " + e.getStackTrace()[0]);
        }
    }

    public static void main(String[] args) {
        Shape[] shapes = {new Square(), new Triangle(), new Blob(), new Shape()};
        long total = 0;
        for (int kinds = 1; kinds <= 4; kinds++) {
            for (int i = 0; i < 3000; i++) total += sides(shapes[i % kinds], i, 0.5) + (kinds == 3 && i == 2500 ? Late.value : 0);
            System.out.println(total);
        }
        report("null shape", () -> sides(null, 1, 2));

        int[] table = {5, 60, 700};
        for (int i = 0; i < 3000; i++) total += castInLoop(shapes[0], 8) + divideInLoop(table, i % 3, 2, 8);
        for (int i = 0; i < 3000; i++) total += castInLoop(shapes[i % 4], 8) + castInLoop(null, 3);
        report("never reached", () -> divideInLoop(null, 9, 0, 2));
        report("null table", () -> divideInLoop(null, 0, 1, 8));
        report("bad index", () -> divideInLoop(table, 3, 1, 8));
        report("zero", () -> divideInLoop(table, 1, 0, 8));
        for (int i = 0; i < 3000; i++) {
            Square s = new Square();
            total += aliases(table, i < 2000 ? new int[1] : table, s, i < 2500 ? new Square() : s);
        }
        String text = "abc\u0100";
        for (int i = 0; i < 9000; i++) {
            try {
                total += (i < 4000 ? "abcd" : text).charAt(i < 6000 ? i % 4 : i % 6 - 1);
            } catch (StringIndexOutOfBoundsException e) {
                total += e.getMessage().length();
            }
        }
        System.out.println(total);
    }
}
