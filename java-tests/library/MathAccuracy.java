import java.util.Random;
import java.util.function.DoubleUnaryOperator;

/** Math and StrictMath are each within one unit in the last place of the exact value, so they are neighbours. */
public class MathAccuracy {
    // Huge angles that lie very near a multiple of pi/2.
    static final double[] HARD = {0x1.604759040fb6fp68, 0x1.6ac5b262ca1ffp849, 0x1.4c96c11134d36p578, 0x1.b951f1572eba5p23};

    static void check(String name, DoubleUnaryOperator quick, DoubleUnaryOperator strict) {
        Random random = new Random(1);
        int far = 0;
        for (int i = 0; i < 4000; i++) {
            double x = i < HARD.length ? HARD[i]
                    : i % 2 == 0 ? Double.longBitsToDouble(random.nextLong()) : i * Math.PI / 2;
            double got = quick.applyAsDouble(x), wanted = strict.applyAsDouble(x);
            if (Double.compare(got, wanted) != 0 && !(Math.abs(got - wanted) <= Math.ulp(wanted))) far++;
        }
        System.out.println(name + ": " + far + " too far");
    }

    public static void main(String[] args) {
        check("sin", Math::sin, StrictMath::sin);
        check("cos", Math::cos, StrictMath::cos);
        check("tan", Math::tan, StrictMath::tan);
        check("exp", x -> Math.exp(x % 746), x -> StrictMath.exp(x % 746));
        check("log", Math::log, StrictMath::log);
        check("log10", Math::log10, StrictMath::log10);
        check("pow", x -> Math.pow(x, 0.37), x -> StrictMath.pow(x, 0.37));
        System.out.println(Math.pow(0.0013831258644536654, 0.5) + " " + Math.pow(-0.0, 0.5));
        check("cbrt", Math::cbrt, StrictMath::cbrt);
    }
}
