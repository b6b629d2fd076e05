// Checks method handles and call sites where they meet the rest of the VM: traces, callers, initialisation, races and unloading.
import java.io.*;
import java.lang.invoke.*;
import java.lang.ref.WeakReference;
import java.nio.*;
import java.util.*;
import java.util.concurrent.*;
import java.util.function.*;
import static java.lang.invoke.MethodType.methodType;
public class HandleCorners {
    static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
    interface Action { Object run() throws Throwable; }
    static void show(String name, Action action) {
        try {
            System.out.println(name + ": " + action.run());
        } catch (Throwable e) {
            System.out.println(name + ": " + e + " at " + e.getStackTrace()[0].getMethodName());
        }
    }
    static MethodHandle own(String name) throws Exception {
        for (java.lang.reflect.Method method : HandleCorners.class.getDeclaredMethods())
            if (method.getName().equals(name)) return LOOKUP.unreflect(method);
        throw new NoSuchMethodException(name);
    }
    static Object trace() { return Arrays.stream(new Throwable().getStackTrace()).map(f -> f.getMethodName().replaceAll("\\d", "")).toList(); }
    static Object walk() { return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE).getCallerClass(); }
    static long sum(long... values) { return Arrays.stream(values).sum(); }
    static int down(MethodHandle self, int depth) throws Throwable { return 1 + (int) self.invokeExact(self, depth + 1); }
    static synchronized boolean holds() { return Thread.holdsLock(HandleCorners.class); }
    static class Lazy { static { System.out.println("Lazy initialised"); } static int value = 4; static int get() { return value; } }
    static class Broken { static int value = Integer.parseInt("x"); static void touch() { } }
    static class Early {
        static final Supplier<Object> SELF = () -> Early.late;
        static Object seen = SELF.get(), late = "late";
    }
    record Link(Link next) { }
    static class Chain {
        Chain next;
        @Override public String toString() { return "(" + next + ")"; }
    }
    public static class Plugin implements Supplier<Object> {
        static final MethodHandle NAME;
        static {
            try {
                NAME = MethodHandles.lookup().findVirtual(Plugin.class, "name", methodType(String.class));
            } catch (ReflectiveOperationException e) { throw new AssertionError(e); }
        }
        public String name() { return "plugin"; }
        public Object get() {
            try {
                Supplier<String> lambda = this::name;
                String name = "";
                for (int i = 0; i < 300; i++) name = (String) NAME.invokeExact(this);
                return name + lambda.get().length();
            } catch (Throwable e) { throw new AssertionError(e); }
        }
    }
    static byte[] plugin() throws IOException {
        try (InputStream in = HandleCorners.class.getResourceAsStream("HandleCorners$Plugin.class")) { return in.readAllBytes(); }
    }
    static WeakReference<Object> useAndDrop() throws Exception {
        byte[] bytes = plugin();
        var loader = new ClassLoader(null) { Class<?> defined = defineClass(null, bytes, 0, bytes.length); };
        System.out.println(((Supplier<?>) loader.defined.getConstructor().newInstance()).get());
        return new WeakReference<>(loader);
    }
    static Supplier<String> raced() { return () -> "one"; }

    public static void main(String[] args) throws Throwable {
        show("trace", () -> MethodHandles.dropArguments(own("trace"), 0, int.class).invoke(1));
        show("trace, spread", () -> own("trace").invokeWithArguments());
        show("caller", () -> own("walk").invoke());
        show("caller of a reference", () -> ((Supplier<Object>) HandleCorners::walk).get());
        show("caller-sensitive", () -> LOOKUP.findStatic(Class.class, "forName", methodType(Class.class, String.class)).invoke("HandleCorners$Link"));
        show("caller-sensitive reference", () -> ((Supplier<MethodHandles.Lookup>) MethodHandles::lookup).get().lookupClass().getNestHost());
        show("caller-sensitive, public", () -> MethodHandles.publicLookup().findStatic(Class.class, "forName", methodType(Class.class, String.class)).type());
        show("native", () -> LOOKUP.findVirtual(Object.class, "getClass", methodType(Class.class)).invoke(new int[0]));
        show("array clone", () -> ((int[]) MethodHandles.publicLookup().findVirtual(int[].class, "clone", methodType(Object.class)).invoke(new int[3])).length);
        show("synchronized", () -> own("holds").invoke());
        show("widest", () -> own("sum").asCollector(long[].class, 126).invokeWithArguments(Collections.nCopies(126, 3L)));
        show("wrong type", () -> (int) own("holds").invokeExact());
        show("null handle", () -> { try { return ((MethodHandle) null).invoke(); } catch (NullPointerException e) { return e.getMessage(); } });
        show("null receiver", () -> { try { return LOOKUP.findVirtual(List.class, "size", methodType(int.class)).invoke(null); } catch (NullPointerException e) { return e.getMessage(); } });
        show("wrong receiver", () -> LOOKUP.findVirtual(List.class, "size", methodType(int.class)).invoke((Object) "text"));
        show("overflow", () -> { try { return down(own("down"), 0); } catch (StackOverflowError e) { return "caught"; } });
        MethodHandle lazy = LOOKUP.findStatic(Lazy.class, "get", methodType(int.class));
        show("before initialising", () -> "found");
        show("initialising", () -> lazy.invoke());
        for (int i = 0; i < 2; i++)
            show("broken", () -> { try { return LOOKUP.findStatic(Broken.class, "touch", methodType(void.class)).invoke(); } catch (LinkageError e) { return e.getClass(); } });
        show("lambda in an initialiser", () -> Early.seen + " " + Early.SELF.get());
        show("proxy", () -> MethodHandleProxies.asInterfaceInstance(BooleanSupplier.class, own("holds")).getAsBoolean());
        show("metafactory", () -> ((BooleanSupplier) LambdaMetafactory.metafactory(LOOKUP, "getAsBoolean", methodType(BooleanSupplier.class),
            methodType(boolean.class), own("holds"), methodType(boolean.class)).getTarget().invoke()).getAsBoolean());
        show("switch point", () -> {
            SwitchPoint point = new SwitchPoint();
            MethodHandle guarded = point.guardWithTest(MethodHandles.constant(int.class, 1), MethodHandles.constant(int.class, 1000));
            int total = 0;
            for (int i = 0; i < 5000; i++) {
                if (i == 4000) SwitchPoint.invalidateAll(new SwitchPoint[] {point});
                total += (int) guarded.invokeExact();
            }
            return total;
        });
        show("view", () -> {
            VarHandle view = MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
            ByteBuffer buffer = ByteBuffer.allocateDirect(32).alignedSlice(8);
            view.setVolatile(buffer, 8, 5L);
            return view.getAndBitwiseOr(buffer, 8, 2L) + " " + buffer.get(15);
        });
        show("deep concatenation", () -> { Chain chain = null; for (int i = 0; i < 1500; i++) { Chain outer = new Chain(); outer.next = chain; chain = outer; } return chain.toString().length(); });
        show("endless concatenation", () -> { Chain chain = new Chain(); chain.next = chain; try { return chain.toString(); } catch (StackOverflowError e) { return "caught"; } });
        show("race", () -> {
            ExecutorService pool = Executors.newFixedThreadPool(4);
            CyclicBarrier start = new CyclicBarrier(4);
            Set<Object> lambdas = new HashSet<>();
            for (Future<Object> result : pool.invokeAll(Collections.<Callable<Object>>nCopies(4, () -> { start.await(); return raced(); }))) lambdas.add(result.get());
            pool.shutdown();
            return lambdas.size();
        });
        WeakReference<Object> loader = useAndDrop();
        for (int i = 0; i < 5 && loader.get() != null; i++) System.gc();
        System.out.println("unloaded: " + (loader.get() == null));
    }
}
