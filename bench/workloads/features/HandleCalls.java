// Method handles, exact and adapted, and var handles.
import java.lang.invoke.*;

public class HandleCalls {
    static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
    volatile int count;

    static int mix(int a, int b) { return a * 31 + b; }

    public static void main(String[] args) throws Throwable {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        MethodHandle mix = LOOKUP.findStatic(HandleCalls.class, "mix", MethodType.methodType(int.class, int.class, int.class));
        MethodHandle length = LOOKUP.findVirtual(String.class, "length", MethodType.methodType(int.class));
        MethodHandle adapted = MethodHandles.filterArguments(MethodHandles.insertArguments(mix, 0, 7), 0, length);
        VarHandle count = LOOKUP.findVarHandle(HandleCalls.class, "count", int.class);
        HandleCalls counter = new HandleCalls();
        int sum = 0;
        for (int i = 0; i < 130000 * scale; i++) {
            sum = (int) mix.invokeExact(sum, i) + (int) adapted.invokeExact("text");
            sum += (Integer) mix.invoke((Integer) i, (short) 2) + (int) count.getAndAdd(counter, 1);
        }
        System.out.println(sum);
    }
}
