// Checks what the VM asks of a class loader, what it makes of bad answers, and the loading constraints.
import java.io.*;
import java.lang.reflect.*;
import java.util.*;

public class LoaderDuties {
    interface Answer { Class<?> to(Loader loader) throws Exception; }

    // Defines its own classes, and leaves the others to its parent.
    static class Loader extends ClassLoader {
        final List<String> own;
        Answer answer;
        int requests;
        Loader(ClassLoader parent, String... own) { super(parent); this.own = Arrays.asList(own); }
        boolean initiated(String name) { return findLoadedClass(name) != null; }
        Class<?> define(String name) throws IOException {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (InputStream in = getSystemResourceAsStream(name + ".class")) {
                for (int next; (next = in.read()) >= 0; ) bytes.write(next);
            }
            return defineClass(name, bytes.toByteArray(), 0, bytes.size());
        }
        @Override
        public Class<?> loadClass(String name) throws ClassNotFoundException {
            try {
                if (name.equals(TOKEN)) requests++;
                if (name.equals(TOKEN) && answer != null) return answer.to(this);
                if (initiated(name)) return findLoadedClass(name);
                return own.contains(name.substring(name.indexOf('$') + 1)) ? define(name) : super.loadClass(name);
            } catch (ClassNotFoundException | RuntimeException e) {
                throw e;
            } catch (Exception e) { throw new AssertionError(e); }
        }
    }

    static final String TOKEN = "LoaderDuties$Token";
    public static class Token {}
    public interface Source { Token get(); }
    public static class Library {
        public static Token field;
        public static Token[] tokens() { return null; }
        public Token get() { return null; }
    }
    public static class Subclass extends Library { public Token get() { return null; } }
    public static class Implementor implements Source { public Token get() { return null; } }
    public static class Shy { static int secret; protected static int guarded; }
    public static class User {
        public static Object create() { return new Token() != null; }
        public static Object createAgain() { return new Token[1][1].length; }
        public static Object readField() { return Library.field == null; }
        public static Object callMethod() { return Library.tokens() == null; }
        public static Object override() { return new Subclass() != null; }
        public static Object implement() { return new Implementor() != null; }
        public static Object lambda() { Source none = () -> null; return none.get(); }
        public static Object packageField() { return Shy.secret; }
        public static Object protectedField() { return Shy.guarded; }
    }

    static String run(Loader loader, String method) throws Exception {
        try {
            return String.valueOf(loader.loadClass("LoaderDuties$User").getMethod(method).invoke(null));
        } catch (InvocationTargetException e) { return e.getCause().getClass().getName(); }
    }
    static Loader loader(String... own) { return new Loader(LoaderDuties.class.getClassLoader(), own); }

    static void badAnswer(String name, Answer answer) throws Exception {
        Loader loader = loader("User", "Token");
        loader.answer = answer;
        String first = run(loader, "create");
        loader.answer = null;
        System.out.println(name + ": " + first + "; once the loader is mended: " + run(loader, "create"));
    }

    public static void main(String[] args) throws Exception {
        Loader strict = new Loader(LoaderDuties.class.getClassLoader(), "User") {
            @Override
            public Class<?> loadClass(String name) throws ClassNotFoundException {
                if (name.endsWith("LambdaMetafactory")) throw new ClassNotFoundException(name);
                return super.loadClass(name);
            }
        };
        System.out.println("bootstrap class withheld: " + run(strict, "lambda"));
        Loader delegating = loader("User");
        System.out.println(run(delegating, "create") + " " + run(delegating, "createAgain") + ", asked " + delegating.requests
            + " time, initiating " + delegating.initiated(TOKEN));
        Loader defining = loader("Token");
        System.out.println("array loaders: " + (Class.forName("[[L" + TOKEN + ";", false, defining).getClassLoader() == defining)
            + " " + (Class.forName("[[L" + TOKEN + ";", false, delegating) == Token[][].class)
            + " " + Class.forName("[[I", false, defining).getClassLoader());

        badAnswer("not found", loader -> { throw new ClassNotFoundException(); });
        badAnswer("null", loader -> null);
        badAnswer("another class", loader -> String.class);
        badAnswer("linkage error", loader -> { throw new ClassFormatError(); });
        badAnswer("other exception", loader -> { throw new IllegalStateException(); });
        badAnswer("asks itself", loader -> Class.forName(TOKEN, false, loader));
        badAnswer("defined twice", loader -> { loader.define(TOKEN); return loader.define(TOKEN); });

        for (String use : "readField callMethod override implement".split(" ")) {
            Loader early = loader("User", "Token", "Subclass", "Implementor"), late = loader("User", "Token", "Subclass", "Implementor");
            run(early, "create");
            System.out.println(use + ": with a Token of its own " + run(early, use) + "; before it has one " + run(late, use)
                + ", and then " + run(late, "create") + "; with the same " + run(loader("User", "Subclass", "Implementor"), use));
        }
        for (String use : "packageField protectedField".split(" "))
            System.out.println(use + ": " + run(loader("User"), use) + ", in one run-time package " + run(loader("User", "Shy"), use));
    }
}
