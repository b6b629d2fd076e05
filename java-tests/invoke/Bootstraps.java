// Checks invokedynamic, dynamic constants and handle constants that javac never emits, in classes written here.
import java.io.*;
import java.lang.invoke.*;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.*;
public class Bootstraps {
    static final String LOOKUP = "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;";
    static final String TYPE = "Ljava/lang/invoke/MethodType;", HANDLE = "Ljava/lang/invoke/MethodHandle;";
    static final String OBJECT = "Ljava/lang/Object;", STRING = "Ljava/lang/String;", SITE = ")Ljava/lang/invoke/CallSite;";
    static final int GET_FIELD = 1, GET_STATIC = 2, PUT_STATIC = 4, VIRTUAL = 5, STATIC = 6, NEW = 8, INTERFACE = 9;
    static int calls, classes;
    static long shared = 7;

    static CallSite describe(Lookup lookup, String name, MethodType type, Object... arguments) {
        String text = ++calls + " " + lookup.lookupModes() + " " + name + type + Arrays.deepToString(arguments);
        return new ConstantCallSite(MethodHandles.constant(Object.class, text).asType(type));
    }
    static CallSite misbehave(Lookup lookup, String name, MethodType type) {
        calls++;
        return switch (name) {
            case "exception" -> throw new IllegalStateException();
            case "linkage" -> throw new NoSuchFieldError();
            case "error" -> throw new AssertionError();
            case "null" -> null;
            default -> new ConstantCallSite(MethodHandles.zero(int.class));
        };
    }
    static Object first(Lookup lookup, String name, Class<?> type, Object... arguments) {
        calls++;
        return name.equals("array") ? new int[] {4, 5} : arguments[0];
    }
    static class Site extends MutableCallSite {
        Site(Lookup lookup, String name, MethodType type) { super(MethodHandles.constant(Object.class, name)); }
    }

    // A class with one method, `static Object run()`.
    static class Writer {
        final ByteArrayOutputStream pool = new ByteArrayOutputStream(), code = new ByteArrayOutputStream(), bootstraps = new ByteArrayOutputStream();
        int count = 1, bootstrapCount;
        static void put(ByteArrayOutputStream out, int... halves) { for (int half : halves) { out.write(half >> 8); out.write(half); } }
        int entry(int tag, int... halves) { pool.write(tag); put(pool, halves); return count++; }
        int utf8(String text) { int index = entry(1, text.length()); pool.writeBytes(text.getBytes()); return index; }
        int integer(int value) { return entry(3, value >> 16, value); }
        int wide(int tag, long bits) { entry(tag, (int) (bits >> 48), (int) (bits >> 32), (int) (bits >> 16), (int) bits); return count++ - 1; }
        int type(String name) { return entry(7, utf8(name)); }
        int string(String text) { return entry(8, utf8(text)); }
        int nameAndType(String name, String descriptor) { return entry(12, utf8(name), utf8(descriptor)); }
        int member(int tag, String owner, String name, String descriptor) { return entry(tag, type(owner), nameAndType(name, descriptor)); }
        int methodType(String descriptor) { return entry(16, utf8(descriptor)); }
        int handle(int kind, String owner, String name, String descriptor) {
            int member = member(kind <= PUT_STATIC ? 9 : kind == INTERFACE ? 11 : 10, owner, name, descriptor);
            pool.write(15);
            pool.write(kind);
            put(pool, member);
            return count++;
        }
        int dynamic(int tag, int method, String name, String descriptor, int... arguments) {
            put(bootstraps, method, arguments.length);
            put(bootstraps, arguments);
            return entry(tag, bootstrapCount++, nameAndType(name, descriptor));
        }
        int constant(String name, String descriptor, int... arguments) {
            return dynamic(17, handle(STATIC, "Bootstraps", "first", LOOKUP + "Ljava/lang/Class;[" + OBJECT + ")" + OBJECT), name, descriptor, arguments);
        }
        int described(String descriptor, int... arguments) {
            return dynamic(18, handle(STATIC, "Bootstraps", "describe", LOOKUP + TYPE + "[" + OBJECT + SITE), "site", descriptor, arguments);
        }
        Writer with(int opcode, int operand) { code.write(opcode); put(code, operand); return this; }
        Writer load(int constant) { return with(0x13, constant); }
        Writer invoke(int site) { put(with(0xba, site).code, 0); return this; }
        Writer call(String owner, String name, String descriptor) { return with(0xb8, member(10, owner, name, descriptor)); }
        Writer lambda(String factory, String erased, int implementation, String dynamic) {
            int method = handle(STATIC, "java/lang/invoke/LambdaMetafactory", "metafactory", LOOKUP + TYPE + TYPE + HANDLE + TYPE + SITE);
            return invoke(dynamic(18, method, "get", factory, methodType(erased), implementation, methodType(dynamic)));
        }
        Writer concat(String descriptor, int... arguments) {
            int method = handle(STATIC, "java/lang/invoke/StringConcatFactory", "makeConcatWithConstants", LOOKUP + TYPE + STRING + "[" + OBJECT + SITE);
            return invoke(dynamic(18, method, "concat", descriptor, arguments));
        }
        byte[] finish() {
            code.write(0xb0);
            ByteArrayOutputStream body = new ByteArrayOutputStream(), file = new ByteArrayOutputStream();
            put(body, 0x21, type("Written" + ++classes), type("java/lang/Object"), 0, 0, 1);
            put(body, 9, utf8("run"), utf8("()" + OBJECT), 1, utf8("Code"), 0, 12 + code.size(), 8, 0, 0, code.size());
            body.writeBytes(code.toByteArray());
            put(body, 0, 0, 1, utf8("BootstrapMethods"), 0, 2 + bootstraps.size(), bootstrapCount);
            put(file, 0xcafe, 0xbabe, 0, 61, count);
            for (ByteArrayOutputStream part : List.of(pool, body, bootstraps)) file.writeBytes(part.toByteArray());
            return file.toByteArray();
        }
    }

    // Runs the code twice, in a named class and in a hidden one, and counts the calls of bootstrap methods.
    // Whether a repeated error keeps its cause is not specified.
    static void run(String name, Consumer<Writer> write) throws Exception {
        for (boolean hidden : new boolean[] {false, true}) {
            Writer writer = new Writer();
            write.accept(writer);
            Lookup lookup = MethodHandles.lookup();
            Class<?> written = hidden ? lookup.defineHiddenClass(writer.finish(), true).lookupClass() : lookup.defineClass(writer.finish());
            calls = 0;
            System.out.println(name + ": " + outcome(written) + "; " + outcome(written).replaceAll(" from .*", "") + "; " + calls);
        }
    }
    static String outcome(Class<?> written) throws Exception {
        try {
            Object result = written.getMethod("run").invoke(null);
            return String.valueOf(result instanceof Supplier<?> supplier ? supplier.get() : result);
        } catch (InvocationTargetException e) {
            Throwable thrown = e.getCause();
            return thrown.getClass().getName() + (thrown.getCause() == null ? "" : " from " + thrown.getCause().getClass().getName());
        }
    }

    public static void main(String[] args) throws Exception {
        String giving = "()" + OBJECT, supplier = "()Ljava/util/function/Supplier;";
        run("no arguments", w -> w.invoke(w.described(giving)));
        run("every argument", w -> w.invoke(w.described(giving, w.integer(-1), w.entry(4, 0x3fc0, 0), w.wide(5, 1L << 40), w.wide(6, 0x4004L << 48),
            w.string("text"), w.type("[I"), w.methodType("(IJ)V"), w.handle(VIRTUAL, "java/lang/String", "length", "()I"), w.constant("c", "J", w.integer(3)))));
        run("an array alone", w -> w.invoke(w.described(giving, w.constant("array", "[I"))));
        run("each instruction links", w -> { int site = w.described(giving); w.invoke(site).invoke(site).call("java/util/Objects", "equals", "(" + OBJECT + OBJECT + ")Z").call("java/lang/String", "valueOf", "(Z)" + STRING); });
        run("constructor", w -> w.invoke(w.dynamic(18, w.handle(NEW, "Bootstraps$Site", "<init>", LOOKUP + TYPE + ")V"), "made", giving)));
        for (String name : List.of("exception", "linkage", "error", "null", "mistyped"))
            run(name, w -> w.invoke(w.dynamic(18, w.handle(STATIC, "Bootstraps", "misbehave", LOOKUP + TYPE + SITE), name, giving)));
        run("missing bootstrap", w -> w.invoke(w.dynamic(18, w.handle(STATIC, "Bootstraps", "absent", LOOKUP + TYPE + SITE), "site", giving)));
        run("missing result class", w -> w.invoke(w.described("()LAbsent;")));
        run("missing argument class", w -> w.invoke(w.described(giving, w.type("Absent"))));

        run("int constant", w -> w.load(w.constant("c", "I", w.integer(-9))).call("java/lang/String", "valueOf", "(I)" + STRING));
        run("byte constant", w -> w.load(w.constant("c", "B", w.integer(-9))).call("java/lang/String", "valueOf", "(I)" + STRING));
        run("float constant", w -> w.load(w.constant("c", "F", w.integer(3))).call("java/lang/String", "valueOf", "(F)" + STRING));
        run("double constant", w -> w.with(0x14, w.constant("c", "D", w.wide(5, -5))).call("java/lang/String", "valueOf", "(D)" + STRING));
        run("null constant", w -> w.load(w.dynamic(17, w.handle(STATIC, "java/lang/invoke/ConstantBootstraps", "nullConstant", LOOKUP + "Ljava/lang/Class;)" + OBJECT), "c", STRING)));
        run("shared constant", w -> { int c = w.constant("c", STRING, w.string("once")); w.load(c).load(c); });
        run("mistyped constant", w -> w.load(w.constant("c", STRING, w.integer(1))));
        run("failing constant", w -> w.load(w.constant("c", STRING)));

        run("getter", w -> w.load(w.handle(GET_STATIC, "Bootstraps", "shared", "J")));
        run("interface method", w -> w.load(w.handle(INTERFACE, "java/util/List", "size", "()I")));
        run("polymorphic method", w -> w.load(w.handle(VIRTUAL, "java/lang/invoke/MethodHandle", "invokeExact", "(J)I")));
        run("getter of the wrong kind", w -> w.load(w.handle(GET_FIELD, "Bootstraps", "shared", "J")));
        run("method of the wrong kind", w -> w.load(w.handle(STATIC, "java/lang/String", "length", "()I")));
        run("private field", w -> w.load(w.handle(GET_FIELD, "java/lang/String", "hash", "I")));
        run("final field", w -> w.load(w.handle(PUT_STATIC, "java/lang/Integer", "SIZE", "I")));
        run("inaccessible type", w -> w.load(w.methodType("(Ljava/lang/StringLatin1;)V")));

        run("lambda", w -> w.lambda(supplier, giving, w.handle(NEW, "java/util/ArrayList", "<init>", "()V"), giving));
        run("capturing lambda", w -> w.load(w.integer(5)).lambda("(I)Ljava/util/function/Supplier;", giving, w.handle(STATIC, "java/lang/Math", "negateExact", "(I)I"), giving));
        run("lambda of a class", w -> w.lambda(giving, giving, w.handle(NEW, "java/util/ArrayList", "<init>", "()V"), giving));
        run("lambda short of arguments", w -> w.lambda(supplier, giving, w.handle(VIRTUAL, "java/lang/String", "trim", "()" + STRING), giving));
        run("lambda of a field", w -> w.lambda(supplier, giving, w.handle(GET_STATIC, "Bootstraps", "shared", "J"), giving));
        run("lambda of nothing", w -> w.lambda(supplier, giving, w.handle(STATIC, "Bootstraps", "absent", giving), giving));

        run("concatenation", w -> w.load(w.integer(5)).concat("(I)" + STRING, w.string("<\2\1>"), w.string("\1")));
        run("concatenation of a number", w -> w.concat("()" + STRING, w.string("<\2>"), w.wide(5, 8)));
        run("concatenation as an Object", w -> w.load(w.integer(65)).concat("(C)" + OBJECT, w.string("<\1>")));
        run("concatenation short of arguments", w -> w.concat("()" + STRING, w.string("<\1>")));
    }
}
