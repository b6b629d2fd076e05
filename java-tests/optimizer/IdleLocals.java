// Checks that a local which is never read again keeps its object alive across a loop too short for java to compile.
import java.lang.ref.WeakReference;

public class IdleLocals {
    public static void main(String[] args) {
        Object held = new Object();
        WeakReference<Object> weak = new WeakReference<>(held);
        long sum = 0;
        for (int i = 0; i < 10000; i++) sum += new int[i % 9].length;
        System.gc();
        System.out.println("held: " + (weak.get() != null));
        for (int i = 0; i < 10000; i++) {
            try {
                sum += 100 / (i % 3000);
            } catch (ArithmeticException e) { System.gc(); }
        }
        System.out.println("still held: " + (weak.get() != null));
        held = null;
        System.gc();
        System.out.println("dropped: " + (weak.get() != null) + " " + sum);
    }
}
