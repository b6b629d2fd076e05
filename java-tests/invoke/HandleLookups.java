// options: -esa
// Checks how method handles resolve: dispatch kinds, access, errors, call sites and what the JDK asserts of them.
import java.lang.invoke.*;
import java.util.*;
import java.util.concurrent.Callable;
import static java.lang.invoke.MethodType.methodType;
public class HandleLookups {
    static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
    static final MethodType TEXT = methodType(String.class);
    interface Named {
        String name();
        default String greet() { return "hello " + name(); }
        private String hidden() { return "hidden"; }
        static String make() { return "made"; }
    }
    abstract static class Base implements Named {
        static long count = 3;
        final int size = 4;
        String who() { return "base"; }
        final String fixed() { return "fixed"; }
    }
    static class Middle extends Base {
        public String name() { return "middle"; }
        @Override String who() { return "middle"; }
    }
    static class Leaf extends Middle {
        static final MethodHandles.Lookup INSIDE = MethodHandles.lookup();
        @Override String who() { return "leaf"; }
    }
    static void show(Callable<MethodHandle> find, Object... arguments) {
        try {
            MethodHandle handle = find.call();
            System.out.println(handle + " " + handle.invokeWithArguments(arguments));
            System.out.println("  " + LOOKUP.revealDirect(handle));
        } catch (Throwable e) {
            System.out.println(e.getClass().getName() + (e.getCause() == null ? "" : " from " + e.getCause().getClass().getName()));
        }
    }
    public static void main(String[] args) throws Throwable {
        Leaf leaf = new Leaf();
        for (Class<?> type : List.of(Named.class, Base.class, Leaf.class))
            for (String name : List.of("name", "greet", "hidden", "make", "who", "fixed", "absent"))
                show(() -> LOOKUP.findVirtual(type, name, TEXT), leaf);
        show(() -> LOOKUP.findVirtual(Named.class, "equals", methodType(boolean.class, Object.class)), leaf, leaf);
        show(() -> LOOKUP.findVirtual(Named.class, "getClass", methodType(Class.class)), leaf);
        show(() -> LOOKUP.findVirtual(Base.class, "who", TEXT), (Object) null);
        show(() -> LOOKUP.findStatic(Named.class, "make", TEXT));
        show(() -> LOOKUP.findStatic(Leaf.class, "make", TEXT));
        show(() -> LOOKUP.findStatic(Base.class, "who", TEXT));
        show(() -> Leaf.INSIDE.findSpecial(Base.class, "who", TEXT, Leaf.class), leaf);
        show(() -> Leaf.INSIDE.findSpecial(Base.class, "greet", TEXT, Leaf.class), leaf);
        show(() -> LOOKUP.findConstructor(Base.class, methodType(void.class)));
        show(() -> LOOKUP.findConstructor(Leaf.class, methodType(void.class, int.class)));
        show(() -> LOOKUP.findVirtual(String.class, "isLatin1", methodType(boolean.class)), "");
        show(() -> LOOKUP.findStaticGetter(Leaf.class, "count", long.class));
        show(() -> LOOKUP.findGetter(Leaf.class, "count", long.class), leaf);
        show(() -> LOOKUP.findSetter(Leaf.class, "size", int.class), leaf, 1);
        show(() -> LOOKUP.findGetter(Leaf.class, "size", long.class), leaf);
        show(() -> LOOKUP.unreflect(Named.class.getMethod("greet")), leaf);
        show(() -> LOOKUP.unreflectGetter(Base.class.getDeclaredField("size")), leaf);
        try {
            MethodHandle.class.getMethod("invoke", Object[].class).invoke(MethodHandles.zero(int.class), (Object) new Object[0]);
        } catch (ReflectiveOperationException e) { System.out.println(e.getCause().getClass()); }
        for (CallSite site : List.of(new MutableCallSite(TEXT), new VolatileCallSite(TEXT))) {
            MethodHandle invoker = site.dynamicInvoker();
            long length = 0;
            for (int i = 0; i < 3000; i++) {
                if (i % 1000 == 0) site.setTarget(MethodHandles.constant(String.class, "x".repeat(i)));
                length += ((String) invoker.invokeExact()).length();
            }
            System.out.println(length);
        }
    }
}
