// Verifiable code that javac never emits, whose effect the VM decides: stray locks, ints too wide for their type, interfaces taken on trust.
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Comparator;

public class Oddities {
    public static boolean flag;
    public static byte small;
    public char letter;
    public volatile boolean shared;

    public static int show(boolean value) {
        return value ? 1 : 0;
    }

    public static void main(String[] args) throws Exception {
        Method[] methods = Class.forName("Oddities_Code").getDeclaredMethods();
        Arrays.sort(methods, Comparator.comparing(Method::getName));
        for (Method method : methods) {
            if (method.getParameterTypes()[0] != Oddities.class)
                continue;
            String first = attempt(method);
            for (int i = 0; i < 10; i++) {
                if (!attempt(method).equals(first))
                    first += " (and then something else)";
            }
            System.out.println(method.getName() + ": " + first);
        }
        Oddities lock = new Oddities();
        Method stray = Class.forName("Oddities_Code").getMethod("exitWithoutEnter", Oddities.class);
        for (int i = 0; i < 30; i++) {
            synchronized (lock) {
                try {
                    stray.invoke(null, lock);
                } catch (InvocationTargetException thrown) {
                    System.out.println(thrown.getCause().getClass().getName() + " " + Thread.holdsLock(lock));
                }
            }
        }
    }

    static String attempt(Method method) throws IllegalAccessException {
        Object argument = new Oddities();
        String result;
        try {
            result = String.valueOf(method.invoke(null, argument));
        } catch (InvocationTargetException thrown) {
            result = thrown.getCause().getClass().getName();
        }
        return result + (Thread.holdsLock(argument) ? ", still locked" : "");
    }
}
