// Seeded random methods in shapes that javac never emits: shuffled stacks, locals that change kind or are overwritten while their
// old value is on the stack, branches and calls over a deep stack, handlers and subroutines. Arguments: SEED COUNT.
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.Random;

public class RandomBytecode {
    /** In the order of the opcodes. A reference is always an int[2]. In a frame, H is the second half of a value, and a dot is unset. */
    static final String KINDS = "IJFDA";
    static final int LOCALS = 8, COUNTERS = LOCALS, RETURN_ADDRESSES = COUNTERS + 4;
    static final String[] SHUFFLES = {"a>", "ab>", "a>aa", "ab>bab", "abc>cabc", "ab>abab", "abc>bcabc", "abcd>cdabcd", "ab>ba"};
    static final String CONVERSIONS = "IJ IF ID JI JF JD FI FJ FD DI DJ DF";
    static final int ICONST_0 = 3, BIPUSH = 16, ILOAD = 21, IALOAD = 46, ISTORE = 54, IASTORE = 79, POP = 87, IADD = 96,
            ISHL = 120, IAND = 126, IINC = 132, I2L = 133, LCMP = 148, IFEQ = 153, IFGT = 157, GOTO = 167, JSR = 168, RET = 169,
            LRETURN = 173, GETSTATIC = 178, PUTSTATIC = 179, INVOKESTATIC = 184, NEWARRAY = 188, T_INT = 10;
    /** Pool entries: a method to note each kind, then a field of each kind, each the last of four entries. */
    static final int NOTE = 12, FIELD = NOTE + 20;

    public static int i;
    public static long j, digest;
    public static float f;
    public static double d;
    public static int[] a;

    public static void note(int value) { note((long) value); }
    public static void note(long value) { digest = digest * 31 + value; }
    public static void note(float value) { note(Float.floatToIntBits(value)); }
    public static void note(double value) { note(Double.doubleToLongBits(value)); }
    public static void note(int[] value) { note(value.clone()[0] - 3L * value[1]); }

    final Random random;
    final ByteBuffer code = ByteBuffer.allocate(32000), handlers = ByteBuffer.allocate(8000);
    String stack = "";
    char[] locals = "I.......".toCharArray();
    int depth; // of nested constructs

    RandomBytecode(long seed) {
        random = new Random(seed);
    }

    public static void main(String[] args) throws Exception {
        int first = args.length > 0 ? Integer.parseInt(args[0]) : 0, count = args.length > 1 ? Integer.parseInt(args[1]) : 120;
        for (int seed = first; seed < first + count; seed++) {
            byte[] bytes = new RandomBytecode(seed * 0x9e3779b97f4a7c15L).generate();
            Method method = new ClassLoader() {
                final Class<?> defined = defineClass("T", bytes, 0, bytes.length);
            }.defined.getMethod("run", int.class);
            a = new int[2];
            d = f = j = digest = i = 0;
            for (int argument = -4; argument < 8; argument++) {
                try {
                    note((long) (Long) method.invoke(null, argument));
                } catch (InvocationTargetException thrown) {
                    note(((ArithmeticException) thrown.getCause()).getMessage().length());
                }
            }
            System.out.println(seed + " " + digest);
        }
    }

    static String slots(int kind) {
        return KINDS.charAt(kind) + (kind % 2 == 1 ? "H" : "");
    }

    void emit(int popped, String pushed, int... bytes) {
        stack = stack.substring(0, stack.length() - popped) + pushed;
        for (int value : bytes)
            code.put((byte) value);
    }

    int top() {
        return KINDS.indexOf(stack.charAt(stack.length() - (stack.endsWith("H") ? 2 : 1)));
    }

    void push(int kind) {
        int local = new String(locals).indexOf(slots(kind), random.nextInt(LOCALS));
        if (local >= 0)
            emit(0, slots(kind), ILOAD + kind, local);
        else if (random.nextInt(3) == 0)
            emit(0, slots(kind), GETSTATIC, 0, FIELD + 4 * kind);
        else if (kind == 4)
            emit(0, "A", ICONST_0 + 2, NEWARRAY, T_INT);
        else if (kind == 0)
            emit(0, "I", BIPUSH, random.nextInt(40) - 8);
        else
            emit(0, slots(kind), new int[] {0, 9, 11, 14}[kind] + random.nextInt(2));
    }

    /** Leaves a value of this kind on top, which may be what was there. */
    void provide(int kind) {
        if (stack.isEmpty() || top() == 4 != (kind == 4))
            push(kind);
        else if (top() != kind)
            emit(slots(top()).length(), slots(kind), I2L + CONVERSIONS.indexOf("" + KINDS.charAt(top()) + KINDS.charAt(kind)) / 3);
    }

    void consume() {
        emit(slots(top()).length(), "", INVOKESTATIC, 0, NOTE + 4 * top());
    }

    void store(int local) {
        String value = slots(top());
        if (locals[local] == 'H')
            locals[local - 1] = '.';
        if (local + value.length() < LOCALS && locals[local + value.length()] == 'H')
            locals[local + value.length()] = '.';
        value.getChars(0, value.length(), locals, local);
        emit(value.length(), "", ISTORE + top(), local);
    }

    void shuffle() {
        int which = random.nextInt(SHUFFLES.length);
        String[] sides = SHUFFLES[which].split(">", -1);
        int base = stack.length() - sides[0].length();
        if (base < 0 || stack.charAt(base) == 'H' || !sides[1].isEmpty() && stack.charAt(base + sides[1].charAt(0) - 'a') == 'H')
            return;
        StringBuilder pushed = new StringBuilder();
        for (char letter : sides[1].toCharArray())
            pushed.append(stack.charAt(base + letter - 'a'));
        emit(sides[0].length(), pushed.toString(), POP + which);
    }

    void arithmetic(int kind) {
        if (!stack.endsWith(slots(kind) + slots(kind))) {
            provide(kind);
            push(kind);
        }
        int choice = random.nextInt(14);
        if (choice < 2 && kind < 2) {
            provide(0);
            emit(1, "", ISHL + 2 * random.nextInt(3) + kind);
        } else if (choice < 4 && kind > 0) {
            emit(2 * slots(kind).length(), "I", LCMP + (kind == 1 ? 0 : 2 * kind - 3 + random.nextInt(2)));
        } else {
            emit(slots(kind).length(), "", IADD + 4 * (choice > 11 ? choice - 9 : choice % 3) + kind);
        }
    }

    void element() {
        provide(4);
        push(0);
        emit(0, "", ICONST_0 + 1, IAND);
        if (random.nextBoolean()) {
            emit(2, "I", IALOAD);
        } else {
            push(0);
            emit(3, "", IASTORE);
        }
    }

    /** Some steps, and then whatever it takes to have the given stack and locals. */
    void stepsTo(String wantedStack, char[] wantedLocals) {
        depth++;
        for (int count = random.nextInt(14); count > 0; count--)
            step();
        depth--;
        while (!wantedStack.startsWith(stack))
            consume();
        while (!stack.equals(wantedStack))
            push(KINDS.indexOf(wantedStack.charAt(stack.length())));
        for (int local = 0; local < LOCALS; local++) {
            if (locals[local] != wantedLocals[local] && KINDS.indexOf(wantedLocals[local]) >= 0) {
                push(KINDS.indexOf(wantedLocals[local]));
                store(local);
            }
        }
        locals = wantedLocals.clone();
    }

    int jump(int opcode) {
        emit(0, "", opcode, 0, 0);
        return code.position() - 3;
    }

    void land(int jump) {
        code.putShort(jump + 1, (short) (code.position() - jump));
    }

    void conditional() {
        provide(0);
        int count = stack.endsWith("II") ? 1 + random.nextInt(2) : 1;
        emit(count, "");
        int jump = jump(IFEQ + 6 * (count - 1) + random.nextInt(6));
        stepsTo(stack, locals.clone());
        land(jump);
    }

    void loop() {
        emit(0, "", ICONST_0 + 3, ISTORE, COUNTERS + depth);
        int head = code.position();
        stepsTo(stack, locals.clone());
        emit(0, "", IINC, COUNTERS + depth, -1, ILOAD, COUNTERS + depth, IFGT);
        code.putShort((short) (head + 1 - code.position()));
    }

    void subroutine() {
        int firstCall = jump(JSR), secondCall = jump(JSR), skip = jump(GOTO);
        land(firstCall);
        land(secondCall);
        emit(0, "", ISTORE + 4, RETURN_ADDRESSES + depth);
        stepsTo(stack, locals.clone());
        emit(0, "", RET, RETURN_ADDRESSES + depth);
        land(skip);
    }

    /** The handler reads local 0, which the guarded code changes on its way. */
    void guarded() {
        String outerStack = stack;
        char[] outerLocals = locals.clone();
        push(0);
        store(0);
        int start = code.position();
        for (int count = 1 + random.nextInt(4); count > 0; count--) {
            push(0);
            push(0);
            emit(1, "", ICONST_0 + 1, IAND, IADD + 12);
            store(0);
        }
        int skip = jump(GOTO), handler = code.position();
        handlers.putShort((short) start).putShort((short) skip).putShort((short) handler).putShort((short) 0);
        emit(stack.length(), "I", POP, ILOAD, 0);
        stepsTo(outerStack, locals.clone());
        land(skip);
        stepsTo(outerStack, outerLocals);
    }

    void step() {
        int kind = random.nextInt(5), choice = random.nextInt(depth < 3 ? 40 : 35);
        if (stack.length() > 14 || choice < 2 && !stack.isEmpty())
            consume();
        else if (stack.isEmpty() || choice < 11)
            push(kind);
        else if (choice < 19)
            shuffle();
        else if (choice < 25)
            store(random.nextInt(LOCALS - 1));
        else if (choice < 30)
            arithmetic(kind % 4);
        else if (choice < 32)
            element();
        else if (choice < 34 && new String(locals).contains("I"))
            emit(0, "", IINC, new String(locals).indexOf('I'), kind - 2);
        else if (choice < 35)
            emit(slots(top()).length(), "", PUTSTATIC, 0, FIELD + 4 * top());
        else if (choice < 37)
            conditional();
        else if (choice < 38)
            loop();
        else if (choice < 39)
            guarded();
        else if (random.nextInt(4) == 0) // rarely, as such a method is never optimised
            subroutine();
    }

    static void shorts(DataOutputStream out, int... values) throws IOException {
        for (int value : values)
            out.writeShort(value);
    }

    static void texts(DataOutputStream out, String... texts) throws IOException {
        for (String text : texts) {
            out.write(1);
            out.writeUTF(text);
        }
    }

    byte[] generate() throws IOException {
        for (int count = 0; count < 60; count++)
            step();
        while (!stack.isEmpty())
            consume();
        push(1);
        emit(2, "", LRETURN);

        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        shorts(out, 0xcafe, 0xbabe, 0, 49, FIELD + 18);
        texts(out, "T", "java/lang/Object", "RandomBytecode", "run", "(I)J", "Code");
        out.write(new byte[] {7, 0, 1, 7, 0, 3});
        for (int member = 0; member < 10; member++) {
            String type = member % 5 == 4 ? "[I" : KINDS.substring(member % 5, member % 5 + 1);
            texts(out, member < 5 ? "note" : "ijfda".substring(member - 5, member - 4), member < 5 ? "(" + type + ")V" : type);
            out.write(12);
            shorts(out, NOTE + 4 * member - 3, NOTE + 4 * member - 2);
            out.write(member < 5 ? 10 : 9);
            shorts(out, 8, NOTE + 4 * member - 1);
        }
        out.write(new byte[] {7, 0, 2});
        shorts(out, 0x21, 7, FIELD + 17, 0, 0, 1, 9, 4, 5, 1, 6, 0, 12 + code.position() + handlers.position());
        shorts(out, 40, RETURN_ADDRESSES + 4, 0, code.position());
        out.write(code.array(), 0, code.position());
        shorts(out, handlers.position() / 8);
        out.write(handlers.array(), 0, handlers.position());
        shorts(out, 0, 0);
        return bytes.toByteArray();
    }
}
