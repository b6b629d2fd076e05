// Methods at the limits of the format verify and run: 65,535 bytes, locals or stack slots, and thousands of handlers or callers.
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

public class FormatLimits {
    static final int MOST = 65535;
    static final int NOP = 0, ACONST_NULL = 1, ICONST_0 = 3, ICONST_1 = 4, ILOAD = 21, ILOAD_0 = 26, LCONST_1 = 10,
            ISTORE = 54, ASTORE = 58, ISTORE_1 = 60, ASTORE_1 = 76, POP = 87, DUP2 = 92, IADD = 96, IDIV = 108, IINC = 132, L2I = 136,
            IFEQ = 153, JSR_W = 201, RET = 169, IRETURN = 172, NEWARRAY = 188, WIDE = 196, T_INT = 10;

    final ByteBuffer code = ByteBuffer.allocate(MOST);
    final ByteBuffer handlers = ByteBuffer.allocate(8 * MOST);

    FormatLimits repeat(int count, int... bytes) {
        for (int i = 0; i < count; i++) {
            for (int value : bytes)
                code.put((byte) value);
        }
        return this;
    }

    FormatLimits add(int... bytes) {
        return repeat(1, bytes);
    }

    static void shorts(ByteBuffer out, int... values) {
        for (int value : values)
            out.putShort((short) value);
    }

    /** Makes the code into static int f(int) of a version 49 class, and calls it with 0 and with 1. */
    void run(String title, int maxStack, int maxLocals) throws ReflectiveOperationException {
        ByteBuffer file = ByteBuffer.allocate(1 << 20);
        shorts(file, 0xcafe, 0xbabe, 0, 49, 8);
        for (String text : new String[] {"T", "java/lang/Object", "f", "(I)I", "Code"})
            file.put((byte) 1).putShort((short) text.length()).put(text.getBytes(StandardCharsets.US_ASCII));
        file.put(new byte[] {7, 0, 1, 7, 0, 2});
        shorts(file, 0x21, 6, 7, 0, 0, 1, 9, 3, 4, 1, 5);
        shorts(file.putInt(12 + code.position() + handlers.position()), maxStack, maxLocals, 0, code.position());
        shorts(file.put(code.flip()), handlers.position() / 8);
        shorts(file.put(handlers.flip()), 0, 0);
        byte[] bytes = Arrays.copyOf(file.array(), file.position());
        var method = new ClassLoader() {
            final Class<?> defined = defineClass("T", bytes, 0, bytes.length);
        }.defined.getMethod("f", int.class);
        System.out.println(title + ": " + method.invoke(null, 0) + " " + method.invoke(null, 1));
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        new FormatLimits().add(ILOAD_0).repeat(32766, ICONST_1, IADD).add(NOP, IRETURN).run("bytes", 2, 1);
        new FormatLimits().add(ILOAD_0, LCONST_1).repeat(32766, DUP2).add(L2I, IRETURN).run("stack", MOST, 1);
        new FormatLimits().repeat(32767, ILOAD_0).repeat(32766, IADD).add(IRETURN).run("deep sum", MOST, 1);
        new FormatLimits().repeat(10000, ACONST_NULL).repeat(10000, ILOAD_0, NEWARRAY, T_INT).add(ILOAD_0, IRETURN)
                .run("references on the stack", MOST, 1);
        new FormatLimits().repeat(9000, ILOAD_0, IFEQ, 0, 6, IINC, 0, 1).add(ILOAD_0, IRETURN).run("branches", 1, MOST);
        manyLocals().run("locals", 2, MOST);
        manyHandlers().run("handlers", 2, 1);
        nestedHandlers().run("nested handlers", 2, 2);
        manyCallers().run("callers of a subroutine", 1, 2);
    }

    static FormatLimits manyLocals() {
        FormatLimits method = new FormatLimits();
        for (int slot = MOST - 1; slot > 0; slot -= 1000)
            method.add(ILOAD_0, NEWARRAY, T_INT, WIDE, ASTORE, slot >> 8, slot);
        return method.add(ILOAD_0, WIDE, ISTORE, 255, 254, WIDE, IINC, 255, 254, 1, 0, WIDE, ILOAD, 255, 254, IRETURN);
    }

    /** Each division has a handler of its own, which is the next piece. */
    static FormatLimits manyHandlers() {
        FormatLimits method = new FormatLimits().add(ACONST_NULL);
        for (int i = 0; i < 5000; i++) {
            int start = method.code.position();
            method.add(POP, ICONST_1, ILOAD_0, IDIV, POP, ACONST_NULL);
            shorts(method.handlers, start, start + 6, start + 6, 0);
        }
        return method.add(ILOAD_0, IRETURN);
    }

    /** Every handler covers the middle, and the local that they could read keeps changing its kind. */
    static FormatLimits nestedHandlers() {
        int count = 1500;
        FormatLimits method = new FormatLimits().repeat(count, ACONST_NULL, ASTORE_1, ICONST_0, ISTORE_1);
        method.add(ICONST_1, ILOAD_0, IDIV, IRETURN);
        int end = method.code.position();
        for (int i = count - 1; i >= 0; i--) {
            shorts(method.handlers, 4 * i, end, method.code.position(), 0);
            method.add(ILOAD_0, IRETURN);
        }
        return method;
    }

    static FormatLimits manyCallers() {
        int count = 1000;
        FormatLimits method = new FormatLimits();
        for (int i = 0; i < count; i++)
            method.add(JSR_W).code.putInt(5 * (count - i) + 2);
        return method.add(ILOAD_0, IRETURN, ASTORE_1, IINC, 0, 1, RET, 1);
    }
}
