import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * Hierarchies that are deeper or more tangled than any real one. C3 extends C2, I3 extends I2, and A3 and B3 each extend both A2
 * and B2. The class DA3 implements A3. Prints what becomes of each.
 */
public class Depths extends ClassLoader {
    public static void main(String[] args) throws Exception {
        System.out.println("diamonds: " + new Depths().use("DA200"));
        for (String family : List.of("C", "I")) {
            Depths loader = new Depths();
            String result = "ok";
            for (int depth = 0; result.equals("ok"); depth++)
                result = loader.use(family + depth);
            System.out.println("one by one: " + result);
            System.out.println("all at once: " + new Depths().use(family + 1_000_000));
        }
    }

    String use(String name) throws ClassNotFoundException {
        try {
            Class.forName(name, true, this);
            return "ok";
        } catch (LinkageError error) {
            return error.getMessage();
        } catch (StackOverflowError error) {
            return "stack overflow";
        }
    }

    @Override
    protected Class<?> findClass(String name) {
        char family = name.charAt(0);
        int below = family == 'D' ? 0 : Integer.parseInt(name.substring(1)) - 1;
        String superName = family == 'C' && below >= 0 ? "C" + below : "java/lang/Object";
        List<String> interfaces = family == 'D' ? List.of(name.substring(1))
                : family == 'C' || below < 0 ? List.of() : family == 'I' ? List.of("I" + below) : List.of("A" + below, "B" + below);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (DataOutputStream out = new DataOutputStream(bytes)) {
            out.writeLong(0xcafebabe_0000_0034L);
            out.writeShort(5 + 2 * interfaces.size());
            for (int i = 0; i < 2 + interfaces.size(); i++) {
                out.write(1);
                out.writeUTF(i == 0 ? name : i == 1 ? superName : interfaces.get(i - 2));
                out.write(new byte[] {7, 0, (byte) (2 * i + 1)});
            }
            out.writeShort(family == 'C' || family == 'D' ? 0x21 : 0x601);
            out.write(new byte[] {0, 2, 0, 4, 0, (byte) interfaces.size()});
            for (int i = 0; i < interfaces.size(); i++)
                out.writeShort(6 + 2 * i);
            out.write(new byte[6]);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
        return defineClass(name, bytes.toByteArray(), 0, bytes.size());
    }
}
