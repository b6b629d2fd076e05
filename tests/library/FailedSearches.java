import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.management.ManagementFactory;

/** Searching for classes and members that do not exist must leave nothing behind in the VM's own memory. */
public class FailedSearches {
    interface Search { Object run(String name) throws ReflectiveOperationException; }

    static final String PADDING = "x".repeat(400);

    static long growth(Search search, int first) {
        long before = ManagementFactory.getMemoryMXBean().getNonHeapMemoryUsage().getUsed();
        for (int i = first; i < first + 10_000; i++) {
            try {
                throw new AssertionError("found " + search.run(PADDING + i));
            } catch (ReflectiveOperationException expected) {
            }
        }
        return ManagementFactory.getMemoryMXBean().getNonHeapMemoryUsage().getUsed() - before;
    }

    static int used;

    // The first round warms the code up. Keeping each name of the second would take 4 MB.
    static void check(String what, Search search) {
        growth(search, used += 10_000);
        long growth = growth(search, used += 10_000);
        if (growth > 1 << 21) throw new AssertionError(what + " grew the VM by " + growth + " bytes");
    }

    public static void main(String[] args) {
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        check("a bootstrap class", name -> Class.forName("java.util." + name, false, null));
        check("a package", name -> Class.forName(name + ".Missing"));
        check("an array", name -> Class.forName("[L" + name + ";"));
        check("a class of a module", name -> Class.forName("javax.tools." + name));
        check("a method", name -> lookup.findStatic(String.class, name, MethodType.methodType(void.class)));
        check("a field", name -> lookup.findGetter(String.class, name, int.class));
    }
}
