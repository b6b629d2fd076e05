// Calls through a dynamic proxy that passes them on.
import java.lang.reflect.*;
import java.util.*;

public class ProxyCalls {
    static int calls;

    public static void main(String[] args) throws Throwable {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        List<Integer> target = new ArrayList<>(List.of(3, 1, 4, 1, 5, 9, 2, 6));
        InvocationHandler handler = (proxy, method, arguments) -> {
            calls++;
            return method.invoke(target, arguments);
        };
        List<?> list = (List<?>) Proxy.newProxyInstance(ProxyCalls.class.getClassLoader(), new Class<?>[] {List.class}, handler);
        long sum = 0;
        for (int i = 0; i < 130000 * scale; i++) sum += (Integer) list.get(i % list.size());
        System.out.println(sum + " in " + calls + " calls");
    }
}
