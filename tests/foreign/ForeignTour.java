import static java.lang.foreign.MemoryLayout.*;
import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;
import java.lang.invoke.*;
import java.nio.file.Path;
import java.util.*;

/** Calls C and is called back, in the part of java.lang.foreign that JDK 21 and 25 share. Takes the library's path. */
public class ForeignTour {
    static final Linker LINKER = Linker.nativeLinker();
    static final Arena ARENA = Arena.ofShared();
    static SymbolLookup symbols;
    static final Set<Thread> callers = new HashSet<>();

    static MethodHandle function(String name, FunctionDescriptor type, Linker.Option... options) {
        return LINKER.downcallHandle(symbols.find(name).orElseThrow(), type, options);
    }

    static MemorySegment pointerTo(String method, FunctionDescriptor type, Arena arena) throws Exception {
        MethodHandle handle = MethodHandles.lookup().findStatic(ForeignTour.class, method, type.toMethodType());
        return LINKER.upcallStub(handle, type, arena);
    }

    static MemorySegment text(String text) {
        return ARENA.allocate(200).copyFrom(MemorySegment.ofArray(text.getBytes()));
    }

    static MemorySegment addToEachByte(int step, MemorySegment value) {
        MemorySegment result = ARENA.allocate(value.byteSize(), 8);
        for (int i = 0; i < value.byteSize(); i++) result.set(JAVA_BYTE, i, (byte) (value.get(JAVA_BYTE, i) + step));
        return result;
    }

    static void structs() throws Throwable {
        Map<String, GroupLayout> layouts = new TreeMap<>(Map.of(
                "Mixed", structLayout(JAVA_INT, JAVA_FLOAT, JAVA_DOUBLE),
                "Reversed", structLayout(JAVA_DOUBLE, JAVA_LONG),
                "Floats", structLayout(JAVA_FLOAT, JAVA_FLOAT, JAVA_FLOAT),
                "Pair", structLayout(JAVA_LONG, JAVA_LONG),
                "Odd", structLayout(sequenceLayout(3, JAVA_BYTE)),
                "Large", structLayout(sequenceLayout(5, JAVA_LONG)),
                "Either", unionLayout(JAVA_LONG, JAVA_DOUBLE)));
        for (var entry : layouts.entrySet()) {
            GroupLayout layout = entry.getValue();
            MemorySegment value = ARENA.allocate(layout);
            for (int i = 0; i < layout.byteSize(); i++) value.set(JAVA_BYTE, i, (byte) (3 * i));
            var java = pointerTo("addToEachByte", FunctionDescriptor.of(layout, JAVA_INT, layout), ARENA);
            var result = (MemorySegment) function("relay_" + entry.getKey(), FunctionDescriptor.of(layout, ADDRESS, layout))
                    .invoke(ARENA, java, value);
            System.out.println(entry.getKey() + " " + Arrays.toString(result.toArray(JAVA_BYTE)));
        }
        MemorySegment mixed = ARENA.allocate(16, 8), either = ARENA.allocate(8, 8), large = ARENA.allocate(40, 8);
        mixed.set(JAVA_INT, 0, 1);
        mixed.set(JAVA_FLOAT, 4, 20f);
        mixed.set(JAVA_DOUBLE, 8, 300.0);
        either.set(JAVA_DOUBLE, 0, 4000.0);
        large.set(JAVA_LONG, 32, 50000);
        var type = FunctionDescriptor.of(JAVA_DOUBLE, layouts.get("Mixed"), layouts.get("Either"), layouts.get("Large"));
        System.out.println(function("weigh", type).invoke(mixed, either, large));
    }

    static double printAll(Object[] values) {
        System.out.println(Arrays.toString(values));
        return values.length;
    }

    static void scalars() throws Throwable {
        System.out.println(function("narrow", FunctionDescriptor.of(JAVA_SHORT, JAVA_BOOLEAN, JAVA_BYTE, JAVA_CHAR))
                .invoke(true, (byte) -3, 'd'));
        System.out.println(function("ldexpf", FunctionDescriptor.of(JAVA_FLOAT, JAVA_FLOAT, JAVA_INT)).invoke(1.5f, -1));
        var crowd = FunctionDescriptor.of(JAVA_DOUBLE);
        for (int i = 0; i < 5; i++) crowd = crowd.appendArgumentLayouts(JAVA_INT, JAVA_DOUBLE, JAVA_LONG, JAVA_FLOAT);
        MethodHandle print = MethodHandles.lookup()
                .findStatic(ForeignTour.class, "printAll", MethodType.methodType(double.class, Object[].class))
                .asCollector(Object[].class, 20).asType(crowd.toMethodType());
        MemorySegment stub = LINKER.upcallStub(print, crowd, ARENA);
        System.out.println(function("call_with_crowd", FunctionDescriptor.of(JAVA_DOUBLE, ADDRESS)).invoke(stub));

        MemorySegment out = text("");
        var type = FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS);
        List<Object> arguments = new ArrayList<>(List.of(out, text("%d %g ".repeat(10))));
        for (int i = 0; i < 10; i++) {
            type = type.appendArgumentLayouts(JAVA_INT, JAVA_DOUBLE);
            arguments.addAll(List.of(-i, i + 0.25));
        }
        int length = (int) function("sprintf", type, Linker.Option.firstVariadicArg(2)).invokeWithArguments(arguments);
        System.out.println(new String(out.asSlice(0, length).toArray(JAVA_BYTE)));
    }

    static void errnoAndArrays() throws Throwable {
        var errno = Linker.Option.captureCallState("errno");
        var close = FunctionDescriptor.of(JAVA_INT, JAVA_INT);
        MemorySegment state = ARENA.allocate(Linker.Option.captureStateLayout());
        System.out.println(function("close", close, errno).invoke(state, -1) + ", errno " + state.get(JAVA_INT, 0));
        if (Runtime.version().feature() < 22) return;
        var critical = (Linker.Option) Linker.Option.class.getMethod("critical", boolean.class).invoke(null, true);
        MethodHandle fill = function("fill", FunctionDescriptor.ofVoid(ADDRESS, JAVA_INT), critical);
        int[] numbers = new int[6];
        fill.invoke(MemorySegment.ofArray(numbers).asSlice(4), 4);
        fill.invoke(state, 1);
        function("close", close, errno, critical).invoke(MemorySegment.ofArray(numbers), -1);
        System.out.println(Arrays.toString(numbers) + " " + state.get(JAVA_INT, 0));
    }

    static int compare(MemorySegment left, MemorySegment right) {
        return String.valueOf(left.get(JAVA_INT, 0)).compareTo(String.valueOf(right.get(JAVA_INT, 0)));
    }

    static void note(int number) {
        callers.add(Thread.currentThread());
        System.gc();
        System.out.println(number + " on a daemon: " + Thread.currentThread().isDaemon());
    }

    static void callbacks() throws Throwable {
        int[] numbers = new Random(1).ints(600, 0, 100000).toArray();
        MemorySegment memory = ARENA.allocate(4 * numbers.length, 4).copyFrom(MemorySegment.ofArray(numbers));
        var toInt = ADDRESS.withTargetLayout(JAVA_INT);
        MethodHandle sort = function("qsort", FunctionDescriptor.ofVoid(ADDRESS, JAVA_LONG, JAVA_LONG, ADDRESS));
        for (int round = 0; round < 2; round++) {
            try (Arena arena = Arena.ofConfined()) {
                sort.invoke(memory, 600L, 4L, pointerTo("compare", FunctionDescriptor.of(JAVA_INT, toInt, toInt), arena));
            }
        }
        System.out.println(Arrays.hashCode(memory.toArray(JAVA_INT)));
        function("call_from_new_thread", FunctionDescriptor.ofVoid(ADDRESS))
                .invoke(pointerTo("note", FunctionDescriptor.ofVoid(JAVA_INT), ARENA));
        System.out.println(callers.size() + " caller, alive: " + callers.iterator().next().isAlive());
    }

    public static void main(String[] args) throws Throwable {
        symbols = SymbolLookup.libraryLookup(Path.of(args[0]), ARENA).or(LINKER.defaultLookup());
        scalars();
        structs();
        errnoAndArrays();
        callbacks();
        ARENA.close();
    }
}
