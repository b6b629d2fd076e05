// Checks StackWalker: batches, hidden and reflective frames, frame details and the caller's class.
import static java.lang.StackWalker.Option.RETAIN_CLASS_REFERENCE;
import static java.lang.StackWalker.Option.SHOW_HIDDEN_FRAMES;
import static java.lang.StackWalker.Option.SHOW_REFLECT_FRAMES;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.function.Supplier;

public class StackWalking {
    static final StackWalker WALKER = StackWalker.getInstance(RETAIN_CLASS_REFERENCE);

    static class Callee {
        static Class<?> caller() { return WALKER.getCallerClass(); }
    }

    static List<String> names(StackWalker walker) {
        return walker.walk(frames -> frames.map(f -> f.getMethodName() + ":" + f.getLineNumber()).toList());
    }

    static long depth(int more) {
        return more > 0 ? depth(more - 1) : WALKER.walk(frames -> frames.count());
    }

    StackWalking(long a, String[] b) {
        StackWalker.StackFrame frame = WALKER.walk(frames -> frames.findFirst()).orElseThrow();
        System.out.println(frame + " " + frame.getMethodName() + " " + frame.getDescriptor() + " " + frame.getMethodType());
        System.out.println(frame.getByteCodeIndex() + " " + frame.getDeclaringClass() + " " + frame.isNativeMethod());
    }

    public static void main(String[] args) throws Throwable {
        for (int more : new int[] {0, 1, 5, 6, 7, 40, 3000}) System.out.print(depth(more) + " ");
        System.out.println();
        new StackWalking(1, args);
        Supplier<List<String>> lambda = () -> names(WALKER);
        System.out.println(lambda.get());
        Supplier<List<String>> hidden = () -> names(StackWalker.getInstance(SHOW_HIDDEN_FRAMES));
        System.out.println(hidden.get());
        var method = StackWalking.class.getDeclaredMethod("names", StackWalker.class);
        System.out.println(method.invoke(null, WALKER));
        System.out.println(method.invoke(null, StackWalker.getInstance(SHOW_REFLECT_FRAMES)));
        System.out.println(Callee.caller() + " " + Callee.class.getDeclaredMethod("caller").invoke(null));
        System.out.println(MethodHandles.lookup().findStatic(Callee.class, "caller", MethodType.methodType(Class.class)).invoke());
        try {
            WALKER.getCallerClass();
        } catch (IllegalCallerException e) {
            System.out.println("main has no caller");
        }
    }
}
