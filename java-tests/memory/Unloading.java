// Checks that a loader dies once nothing reaches it, and that an instance, a mirror, an array, a frame or a stack trace keeps it.
import java.io.InputStream;
import java.lang.invoke.*;
import java.lang.ref.WeakReference;
import java.lang.reflect.*;
import java.util.*;
import java.util.function.*;

public class Unloading {
    public static class Plugin implements IntUnaryOperator {
        static int calls;

        public int applyAsInt(int x) {
            return "#".concat(Integer.toString(x + ++calls)).length();
        }

        public static Throwable failure() { return new Error("kept"); }
        public static int during(IntSupplier work) { return work.getAsInt() + calls; }
    }

    public static class Simple implements IntUnaryOperator {
        public int applyAsInt(int x) { return x + 1; }
    }

    static byte[] bytesOf(String name) throws Exception {
        try (InputStream in = Unloading.class.getResourceAsStream(name + ".class")) { return in.readAllBytes(); }
    }

    static class Loader extends ClassLoader {
        Class<?> plugin() throws Exception {
            byte[] bytes = bytesOf("Unloading$Plugin");
            return defineClass("Unloading$Plugin", bytes, 0, bytes.length);
        }
    }

    interface Keeper {
        Object keep(Class<?> plugin) throws Throwable;
    }

    static Object kept;
    static WeakReference<Object> watched;

    static boolean dies() {
        for (int i = 0; i < 3 && watched.get() != null; i++) System.gc();
        return watched.get() == null;
    }

    // java's compiler holds on to the methods in its queue for a while.
    static boolean diesInTime() throws InterruptedException {
        for (int i = 0; i < 100 && !dies(); i++) Thread.sleep(100);
        return dies();
    }

    static int use(Class<?> type, int times) throws Exception {
        IntUnaryOperator operator = (IntUnaryOperator) type.getConstructor().newInstance();
        int sum = 0;
        for (int i = 0; i < times; i++) sum += operator.applyAsInt(i);
        return sum;
    }

    static void load(Keeper keeper) throws Throwable {
        Class<?> plugin = new Loader().plugin();
        watched = new WeakReference<>(plugin.getClassLoader());
        kept = keeper.keep(plugin);
    }

    static void check(String what, Keeper keeper) throws Throwable {
        load(keeper);
        boolean early = dies();
        if (kept instanceof Throwable) what += " " + ((Throwable) kept).getStackTrace()[0].getMethodName();
        kept = null;
        System.out.println(what + ": dies while kept " + early + ", afterwards " + diesInTime());
    }

    static int hidden() throws Exception {
        Class<?> type = MethodHandles.lookup().defineHiddenClass(bytesOf("Unloading$Simple"), true).lookupClass();
        watched = new WeakReference<>(type);
        return use(type, 100);
    }

    public static void main(String[] args) throws Throwable {
        load(plugin -> null);
        System.out.println("nothing " + diesInTime());
        check("instance", plugin -> plugin.getConstructor().newInstance());
        check("mirror", plugin -> plugin);
        check("empty array", plugin -> Array.newInstance(plugin, 0, 0));
        check("trace of", plugin -> plugin.getMethod("failure").invoke(null));
        load(plugin -> use(plugin, 30000));
        System.out.println("hot code " + kept + " " + diesInTime());
        load(plugin -> plugin.getMethod("during", IntSupplier.class).invoke(null, (IntSupplier) () -> dies() ? 1 : 0));
        System.out.println("frame " + kept + " " + diesInTime());
        System.out.println("hidden class " + hidden() + " " + diesInTime());
        // The same call site meets new classes, which may lie where the dead ones did.
        int sum = 0;
        for (int i = 0; i < 6; i++) {
            sum += use(new Loader().plugin(), 3000) + hidden();
            System.gc();
        }
        System.out.println(sum);
    }
}
