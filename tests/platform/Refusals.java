// What minijvm leaves out must fail with a message that names it.
public class Refusals {
    interface Action { void run() throws Throwable; }

    static void expect(String words, Action action) {
        try {
            action.run();
        } catch (Throwable thrown) {
            if (String.valueOf(thrown.getCause() != null ? thrown.getCause() : thrown).contains(words)) return;
            throw new AssertionError("no mention of " + words, thrown);
        }
        throw new AssertionError(words + " did not fail");
    }

    static class Sample extends jdk.jfr.Event {}

    public static void main(String[] args) {
        expect("Flight Recorder", jdk.jfr.Recording::new);
        new Sample().commit();
        if (ModuleLayer.boot().findModule("jdk.incubator.foreign").isPresent())
            expect("foreign-function linker", () -> Class.forName("jdk.incubator.foreign.CLinker").getMethod("getInstance").invoke(null));
    }
}
