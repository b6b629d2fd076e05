import java.io.InputStream;
import java.lang.invoke.MethodHandles;

class Adder {
    static int add(int a, int b) {
        return a + b;
    }
}

// javac never writes code that the verifier rejects, so this program damages one byte of Adder itself.
public class Broken {
    static final String SOUND = "\u001a\u001b\u0060";   // iload_0, iload_1, iadd
    static final String DAMAGED = "\u001a\u0001\u0060"; // iload_0, aconst_null, iadd

    public static void main(String[] args) throws Exception {
        try (InputStream file = Broken.class.getResourceAsStream("Adder.class")) {
            String bytes = new String(file.readAllBytes(), "ISO-8859-1");
            MethodHandles.lookup().defineClass(bytes.replace(SOUND, DAMAGED).getBytes("ISO-8859-1"));
        }
        System.out.println(Adder.add(2, 3));
    }
}
