// Checks the intrinsics of BigInteger on seeded inputs, bad ones included.
import java.math.*;
import java.util.*;
class BigIntegerMethods extends Seeded {
    static BigInteger number() {
        int bits = below(4) == 0 ? below(3000) : below(200);
        BigInteger n = below(5) == 0 ? BigInteger.ONE.shiftLeft(bits / 32 * 32).subtract(BigInteger.valueOf(below(2))) : new BigInteger(bits, random);
        return below(3) == 0 ? n.negate() : n;
    }
    // The bytes do not depend on toString, and equals needs a magnitude without leading zeros.
    static Object show(BigInteger n) { return List.of(Arrays.hashCode(n.toByteArray()), n.signum(), n.bitLength(), n.equals(new BigInteger(n.toByteArray()))); }
    static void run() throws Exception {
        begin("BigIntegerMethods", 60);
        check("add", () -> { BigInteger a = number(); return show(a.add(below(9) == 0 ? a.negate() : number())); });
        check("subtract", () -> show(number().subtract(below(30) == 0 ? null : number())));
        check("multiply", () -> { BigInteger a = number(); return show(a.multiply(below(4) == 0 ? a : number())); });
        check("pow", () -> show(number().pow(below(5))));
        check("sqrt", () -> show(number().sqrt()));
        check("divide", () -> show(number().divide(number())));
        check("remainder", () -> show(number().remainder(number())));
        check("divideAndRemainder", () -> { BigInteger[] r = number().divideAndRemainder(number()); return List.of(show(r[0]), show(r[1])); });
        check("mod", () -> show(number().mod(number())));
        check("gcd", () -> { BigInteger common = number(); return show(number().multiply(common).gcd(common.multiply(BigInteger.valueOf(below(99))))); });
        check("modPow", () -> show(number().modPow(BigInteger.valueOf(below(9999) - 500), below(9) == 0 ? BigInteger.ONE : number())));
        check("shifts", () -> List.of(show(number().shiftLeft(below(300) - 50)), show(number().shiftRight(below(300) - 50))));
        check("toString", () -> number().toString(below(2) == 0 ? 10 : below(40)));
        check("BigDecimal", () -> new BigDecimal(number(), below(40)).multiply(BigDecimal.valueOf(random.nextLong(), 3)).divide(new BigDecimal(number(), 7), new MathContext(1 + below(99))));
    }
}
