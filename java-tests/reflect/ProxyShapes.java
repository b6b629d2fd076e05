// Checks proxies of one interface: every type of parameter and result, exceptions, and what reflection sees of the class.
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.*;
import java.util.*;

public class ProxyShapes {
    static class Secret {}

    public interface Base {
        Object inherited(Secret secret, String... rest) throws IOException, InterruptedException;
        static void skipped() {}
    }

    public interface Every extends Base {
        boolean z(boolean value);
        byte b(byte value);
        char c(char value);
        short s(short value);
        int i(long ignored, int value);
        long j(double ignored, long value);
        float f(float value);
        double d(int a, long b, Object c, int[] d, Secret[][] e, double value);
        int[] array(int[] value);
        void nothing();
        void anything() throws Throwable;
        boolean equals(Object other);
        Object clone();
        default int größe(int value) { return value + 1; }
    }

    interface Covariant extends Base {
        String inherited(Secret secret, String... rest) throws IOException;
    }

    static Throwable toThrow;

    static Object handle(Object self, Method method, Object[] args) throws Throwable {
        if (toThrow != null)
            throw toThrow;
        if (method.isDefault() && !method.isBridge())
            return InvocationHandler.invokeDefault(self, method, args);
        return args == null ? null : args[args.length - 1];
    }

    static Object sample(Class<?> type) {
        return type.isArray() ? Array.newInstance(type.getComponentType(), 0)
            : type == boolean.class ? (Object) true : type == char.class ? (Object) 'x' : type.isPrimitive() ? (Object) (byte) -7 : null;
    }

    public static void main(String[] args) throws Exception {
        for (Class<?> face : List.of(Every.class, Covariant.class)) {
            Object proxy = Proxy.newProxyInstance(face.getClassLoader(), new Class<?>[] {face}, ProxyShapes::handle);
            Class<?> type = proxy.getClass();
            System.out.println(Modifier.toString(type.getModifiers()) + " " + type.getDeclaredFields().length + " " + type.getConstructors().length);
            Method[] methods = type.getDeclaredMethods();
            Arrays.sort(methods, Comparator.comparing(Method::toString));
            for (Method method : methods) {
                System.out.println(method.toString().replace(type.getName(), "P") + " " + method.isVarArgs());
                if (Modifier.isStatic(method.getModifiers()) || face != Every.class)
                    continue;
                Method declared = method.getName().matches("hashCode|toString") ? Object.class.getMethod(method.getName())
                    : face.getMethod(method.getName(), method.getParameterTypes());
                for (Throwable each : new Throwable[] {null, new IOException(), new Exception(), new Error(), new IllegalStateException()}) {
                    toThrow = each;
                    try {
                        Object result = declared.invoke(proxy, Arrays.stream(method.getParameterTypes()).map(ProxyShapes::sample).toArray());
                        System.out.print(result != null && result.getClass().isArray() ? "array" : result);
                    } catch (InvocationTargetException thrown) {
                        System.out.print(" " + thrown.getCause().getClass().getSimpleName());
                    }
                }
                System.out.println();
            }
        }
    }
}
