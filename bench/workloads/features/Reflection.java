// Reflective calls, constructions and field accesses, with a look-up now and then.
import java.lang.reflect.*;

public class Reflection {
    public int total;

    public int add(int amount, String label) { return total += amount + label.length(); }

    public static void main(String[] args) throws Throwable {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        Constructor<Reflection> constructor = Reflection.class.getConstructor();
        Field field = Reflection.class.getField("total");
        Method method = null;
        long sum = 0;
        for (int i = 0; i < 100000 * scale; i++) {
            if (i % 20 == 0) method = Reflection.class.getMethod("add", int.class, String.class);
            Object target = constructor.newInstance();
            field.setInt(target, i);
            sum += (Integer) method.invoke(target, i & 63, "label") + (Integer) field.get(target);
        }
        System.out.println(sum);
    }
}
