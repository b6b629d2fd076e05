// Checks hot methods with many locals, and inlined ones whose large frames have to be made near the stack's end.
import java.util.function.IntUnaryOperator;
public class LargeFrames {
    static IntUnaryOperator code;
    static int atTheEnd, unwound;
    static void descend() {
        try {
            descend();
        } catch (StackOverflowError e) {
            if (unwound++ % 500 != 0) throw e;
            atTheEnd = code.applyAsInt(-1);
        }
    }
    public static void main(String[] args) throws Exception {
        code = (IntUnaryOperator) Class.forName("LargeFrames_Code").getConstructor().newInstance();
        long sum = 0;
        for (int i = 0; i < 200_000; i++) sum += code.applyAsInt(i);
        descend();
        System.out.println(sum + " " + atTheEnd);
    }
}
