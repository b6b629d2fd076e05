import java.util.function.IntUnaryOperator;

public class Indy {
    public static void main(String[] args) {
        int step = 10;
        IntUnaryOperator add = n -> n + step;
        int result = add.applyAsInt(5);
        System.out.println("result = " + result);
    }
}
