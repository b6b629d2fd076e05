// The JDK's arithmetic on decimals, dates, bits and buffers.
import java.math.*;
import java.nio.*;
import java.text.DecimalFormat;
import java.time.*;
import java.util.*;
import java.util.random.RandomGeneratorFactory;

public class JdkNumbers {
    public static void main(String[] args) {
        double sum = 0;
        for (String name : List.of("SplittableRandom", "L64X128MixRandom", "Xoshiro256PlusPlus", "L32X64MixRandom")) {
            var random = RandomGeneratorFactory.of(name).create(1);
            for (int i = 0; i < 4000; i++) {
                double x = random.nextDouble(), y = random.nextGaussian();
                sum += StrictMath.pow(x, y / 4) + StrictMath.exp(y) + StrictMath.cbrt(y) + StrictMath.hypot(x, y);
                sum += Double.parseDouble(Double.toString(x * y)) + new DecimalFormat("#,##0.00").format(y * 1e4).length();
                sum += BigDecimal.valueOf(x).divide(BigDecimal.valueOf(y), MathContext.DECIMAL128).setScale(5, RoundingMode.HALF_EVEN).signum();
                sum += Instant.ofEpochSecond(random.nextInt()).atZone(ZoneId.of("Europe/Oslo")).plusMonths(i).toString().length();
            }
        }
        BitSet bits = new BitSet();
        ByteBuffer buffer = ByteBuffer.allocate(1 << 16);
        for (int i = 0; i < 200000; i++) {
            bits.flip(i * 31 % 9973, i * 31 % 9973 + i % 200);
            sum += bits.nextClearBit(i % 9973) + bits.previousSetBit(i % 9973);
            buffer.putLong(i % 60000, i * 77L).putShort(i % 50000, (short) i);
            sum += buffer.getInt(i % 40000) & 15;
        }
        System.out.println(Math.round(sum));
    }
}
