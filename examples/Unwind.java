public class Unwind {
    static int divide(int a, int b) {
        return a / b;
    }

    static int average(int sum, int count) {
        try {
            return divide(sum, count);
        } finally {
            System.out.println("cleaning up");
        }
    }

    public static void main(String[] args) {
        try {
            System.out.println(average(10, 0));
        } catch (ArithmeticException e) {
            System.out.println("no average");
        }
    }
}
