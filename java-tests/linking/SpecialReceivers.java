// Checks that an invokespecial in an interface refuses a receiver that does not implement it, cold and hot.
import java.io.InputStream;
import java.lang.invoke.*;

public class SpecialReceivers extends ClassLoader {
    public interface Base {
        default int inherited() { return 1; }
    }

    public interface Face extends Base {
        private int own() { return 20; }
        default int inherited() { return Base.super.inherited() + 300; }
        static int call(Face face) { return face.own() + 4000; }
    }

    public static class Good implements Face {}

    // Turns the invokeinterface of `own`, which sipush 4000 follows, into an invokespecial and two nops.
    Class<?> define(String name) throws Exception {
        try (InputStream in = SpecialReceivers.class.getResourceAsStream(name + ".class")) {
            byte[] b = in.readAllBytes();
            for (int i = 0; i + 8 < b.length; i++) {
                if (b[i] == (byte) 0xb9 && b[i + 5] == 0x11 && b[i + 6] == 0x0f && b[i + 7] == (byte) 0xa0) {
                    b[i] = (byte) 0xb7;
                    b[i + 3] = 0;
                }
            }
            return defineClass(name, b, 0, b.length);
        }
    }

    SpecialReceivers() { super(SpecialReceivers.class.getClassLoader()); }

    public static void main(String[] args) throws Throwable {
        SpecialReceivers loader = new SpecialReceivers();
        Class<?> face = loader.define("SpecialReceivers$Face");
        Base good = (Base) loader.define("SpecialReceivers$Good").getConstructor().newInstance();
        MethodHandle call = MethodHandles.explicitCastArguments(
            MethodHandles.publicLookup().findStatic(face, "call", MethodType.methodType(int.class, face)),
            MethodType.methodType(int.class, Object.class));
        for (int rounds : new int[] {1, 20000}) {
            long sum = 0;
            for (int i = 0; i < rounds; i++)
                sum += (int) call.invokeExact((Object) good) + good.inherited();
            System.out.println(sum);
            for (Object bad : new Object[] {"text", null}) {
                try {
                    System.out.println((int) call.invokeExact(bad));
                } catch (IllegalAccessError error) {
                    System.out.println(error.getMessage());
                } catch (NullPointerException exception) {
                    System.out.println("null");
                }
            }
        }
    }
}
