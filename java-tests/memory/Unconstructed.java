// JLS 12.6.1: an object is finalized only if Object's constructor has run on it, or if it is a clone.
import java.util.*;

public class Unconstructed {
    static final Set<String> finalized = Collections.synchronizedSet(new TreeSet<>());

    static int check(boolean fails) {
        if (fails) throw new IllegalStateException();
        return 0;
    }

    static class Guarded implements Cloneable {
        String name = "unnamed";
        Guarded(String name, boolean failsEarly, boolean failsLate) { this(name, check(failsEarly), failsLate); }
        Guarded(String name, int checked, boolean failsLate) {
            this.name = name;
            check(failsLate);
        }
    }

    static class Heir extends Guarded {
        Heir(String name, boolean failsEarly, boolean failsLate) { super(name, failsEarly, failsLate); }
        void copy() throws CloneNotSupportedException { ((Heir) clone()).name = "clone"; }
        @Override
        @SuppressWarnings({"deprecation", "removal"})
        protected void finalize() { finalized.add(String.valueOf(name)); }
    }

    static void make() throws Exception {
        // The constructor is hot before it first meets a class with a finalizer.
        for (int i = 0; i < 3000; i++) new Guarded("plain", false, false);
        try { new Heir("early", true, false); } catch (IllegalStateException expected) {}
        try { new Heir("late", false, true); } catch (IllegalStateException expected) {}
        new Heir("whole", false, false).copy();
    }

    @SuppressWarnings({"deprecation", "removal"})
    public static void main(String[] args) throws Exception {
        make();
        for (int round = 0; round < 3 || (finalized.size() < 3 && round < 500); round++) {
            System.gc();
            System.runFinalization();
        }
        System.out.println(finalized);
    }
}
