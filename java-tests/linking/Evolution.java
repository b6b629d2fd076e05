// Checks derivation, resolution, access and selection when a class has changed since its users were compiled.
// A loader serves each class named X_old from the class file of X_new, if there is one.
import java.io.*;
import java.lang.reflect.*;
import java.util.function.Supplier;

public class Evolution {
    static class Upgrader extends ClassLoader {
        Upgrader() { super(null); }
        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            InputStream newer = getSystemResourceAsStream(name.replace("_old", "_new") + ".class");
            if (name.startsWith("Removed")) throw new ClassNotFoundException(name);
            try (InputStream in = newer != null ? newer : getSystemResourceAsStream(name + ".class")) {
                StringBuilder text = new StringBuilder();
                for (int next; (next = in.read()) >= 0; ) text.append((char) next);
                byte[] bytes = text.toString().replace("_new", "_old").getBytes("ISO-8859-1");
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) { throw new ClassNotFoundException(name, e); }
        }
    }
    static String outcome(Method use) throws Exception {
        try {
            return String.valueOf(use.invoke(null));
        } catch (InvocationTargetException e) { return e.getCause().getClass().getName(); }
    }
    public static void main(String[] args) throws Exception {
        java.util.Map<String, Method> uses = new java.util.TreeMap<>();
        for (Method use : Class.forName("Uses", true, new Upgrader()).getDeclaredMethods()) {
            use.setAccessible(true);
            if (!use.isSynthetic()) uses.put(use.getName(), use);
        }
        for (Method use : uses.values()) System.out.println(use.getName() + ": " + outcome(use) + ", " + outcome(use));
    }
}

class Uses {
    // JVMS 5.3.5
    static Object superclassRemoved() { return new OnRemoved(); }
    static Object superclassNowAnInterface() { return new OnNowInterface(); }
    static Object interfaceNowAClass() { return new OnNowClass(); }
    static Object superclassNowFinal() { return new OnNowFinal(); }
    static Object overriddenMethodNowFinal() { return new OnFinalMethod(); }
    static Object classIsItsOwnSuperclass() { return new Egg_old(); }
    static Object interfaceIsItsOwnSuperinterface() { return Yin_old.class; }

    // JVMS 5.4.3.1
    static Object arrayOfRemoved() { return new Removed[1]; }
    static Object gridOfRemoved() { return new Removed[1][1]; }
    static Object literalOfRemoved() { return Removed[].class; }
    static Object nullIsNotTestedAgainstRemoved() { Object none = null; return none instanceof Removed; }
    static Object nullIsNotCastToRemoved() { Object none = null; return (Removed) none; }
    static Object objectTestedAgainstRemoved() { Object some = ""; return some instanceof Removed; }

    // JVMS 5.4.3.2
    static Object interfaceFieldBeforeSuperclassField() { return Heir.label; }
    static Object fieldMovedUp() { return new Moved_old().field; }
    static Object fieldNowFinal() { return new Members_old().nowFinal = 2; }
    static Object fieldNowPrivate() { return new Members_old().nowPrivate; }
    static Object fieldNowStatic() { return new Members_old().nowStatic; }
    static Object missingFieldOfNull() { Members_old none = null; return none.gone; }

    // JVMS 5.4.3.3 and 5.4.3.4
    static Object methodMovedUp() { return new Moved_old().method(); }
    static Object methodMovedToInterface() { return new Moved_old().fromFace(); }
    static Object constructorIsNotInherited() { return new Moved_old(1); }
    static Object staticInterfaceMethodIsNotInherited() { return Lower_old.helper(); }
    static Object missingMethodOfNull() { Members_old none = null; return none.gone(); }
    static Object methodNowNative() { return Members_old.nowNative(); }
    static Object objectMethodThroughInterface() { Lower_old lower = new Both(); return lower.toString(); }
    static Object staticMethodOfFormerClass() {
        try {
            return NowInterface_old.helper();
        } catch (IncompatibleClassChangeError e) { return e; }
    }

    // JVMS 5.4.3.5 and 5.4.3.6
    static Object handleOfMissingMethod() { Supplier<Object> gone = Members_old::goneStatic; return gone.get(); }
    static Object handleOfPrivateMethod() { Supplier<Object> hidden = Members_old::hidden; return hidden.get(); }
    static Object typeWithRemovedClass() { Supplier<Removed> none = Mentions::none; return none.get(); }

    // JVMS 5.4.5 and 5.4.6
    static Object conflictingDefaults() {
        Left_old left = new Both();
        try {
            return left.conflict();
        } catch (IncompatibleClassChangeError e) { return "refused"; } // JDK 17 throws a subclass, AbstractMethodError
    }
    static Object defaultBeatsUnrelatedAbstract() { Left_old left = new Both(); return left.oneDefault(); }
    static Object defaultMadeAbstractBelow() { Left_old left = new Both(); return left.abstractBelow(); }
    static Object moreSpecificDefault() { Left_old left = new Both(); return left.defaultBelow(); }
    static Object privateDoesNotOverride() { Top top = new Middle_old(); return top.nowPrivate(); }
    static Object staticDoesNotOverride() { Top top = new Middle_old(); return top.nowStatic(); }
    static Object implementationNotPublic() { Named named = new OnShy(); return named.name(); }
    static Object receiverLacksTheNamedInterface() { Wide wide = new Narrowed_old(); return wide.name(); }
    static Object receiverLacksItInAHotLoop() {
        Wide right = () -> "right", wrong = new Narrowed_old();
        Object last = null;
        for (int i = 0; i <= 5000; i++) last = (i < 5000 ? right : wrong).name();
        return last;
    }
    static Object superFindsAddedMethod() { return new Bottom().added(); }
    static Object superMethodNowAbstract() { return new OnNowAbstract().value(); }
}

class Removed {}
class Mentions { static Removed none() { return null; } }
class OnRemoved extends Removed {}
class NowInterface_old { static Object helper() { return "old"; } }
interface NowInterface_new { static Object helper() { return "new"; } }
class OnNowInterface extends NowInterface_old {}
interface NowClass_old {}
class NowClass_new {}
class OnNowClass implements NowClass_old {}
class NowFinal_old {}
final class NowFinal_new {}
class OnNowFinal extends NowFinal_old {}
class FinalMethod_old { void act() {} }
class FinalMethod_new { final void act() {} }
class OnFinalMethod extends FinalMethod_old { void act() {} }
class Egg_old {}
class Hen extends Egg_old {}
class Egg_new extends Hen {}
interface Yin_old {}
interface Yang extends Yin_old {}
interface Yin_new extends Yang {}

interface Labelled_old {}
interface Labelled_new { Object label = String.valueOf("the interface's"); }
class Ancestor {
    static Object label = "the superclass's";
    Ancestor() {}
    Ancestor(int unused) {}
    Object field = "the ancestor's field";
    Object method() { return "the ancestor's method"; }
}
class Heir extends Ancestor implements Labelled_old {}
interface Face { default Object fromFace() { return "the default"; } }
class Moved_old {
    Moved_old() {}
    Moved_old(int unused) {}
    Object field;
    Object method() { return null; }
    public Object fromFace() { return null; }
}
class Moved_new extends Ancestor implements Face {}
class Members_old {
    int nowFinal, nowPrivate, nowStatic, gone;
    Object gone() { return null; }
    static Object goneStatic() { return null; }
    static Object hidden() { return null; }
    static Object nowNative() { return null; }
}
class Members_new {
    final int nowFinal = hashCode();
    private int nowPrivate;
    static int nowStatic;
    private static Object hidden() { return null; }
    static native Object nowNative();
}

interface Left_old {
    default Object conflict() { return "left"; }
    default Object oneDefault() { return "left"; }
    default Object abstractBelow() { return "left"; }
    default Object defaultBelow() { return "left"; }
    static Object helper() { return "left"; }
}
interface Right_old {}
interface Right_new {
    default Object conflict() { return "right"; }
    Object oneDefault();
}
interface Lower_old extends Left_old {
    static Object helper() { return "lower"; }
    String toString();
}
interface Lower_new extends Left_old {
    Object abstractBelow();
    default Object defaultBelow() { return "lower"; }
}
class Both implements Left_old, Right_old, Lower_old { public String toString() { return "both"; } }

class Gap_old {}
class Gap_new extends Top {}
class Top {
    Object nowPrivate() { return "top"; }
    Object nowStatic() { return "top"; }
    Object added() { return "top"; }
}
class Middle_old extends Top {}
class Middle_new extends Gap_old {
    private Object nowPrivate() { return "middle"; }
    static Object nowStatic() { return "middle"; }
    Object added() { return "middle"; }
}
class Bottom extends Middle_old { Object added() { return super.added(); } }
interface Named { Object name(); }
class Shy_old { public Object name() { return "old"; } }
class Shy_new { protected Object name() { return "new"; } }
class OnShy extends Shy_old implements Named {}
class NowAbstract_old { Object value() { return "old"; } }
abstract class NowAbstract_new { abstract Object value(); }
class OnNowAbstract extends NowAbstract_old { Object value() { return super.value(); } }
interface Wide extends Named {}
class Narrowed_old implements Wide { public Object name() { return "old"; } }
class Narrowed_new implements Named { public Object name() { return "new"; } }
