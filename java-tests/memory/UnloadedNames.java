// Checks that the names of unloaded classes, of their members and of their packages do not pile up.
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Array;

public class UnloadedNames extends ClassLoader {
    // An abstract class with one abstract method, whose name and parameter are named after the class.
    Class<?> define(String name) throws Exception {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeInt(0xCAFEBABE);
        out.writeInt(52);
        out.writeShort(7);
        for (String text : new String[] {name + "/C", "java/lang/Object", name + "m", "(L" + name + "/C;)V"}) {
            out.writeByte(1);
            out.writeUTF(text);
        }
        out.write(new byte[] {7, 0, 1, 7, 0, 2});
        for (int word : new int[] {0x421, 5, 6, 0, 0, 1, 0x401, 3, 4, 0, 0})
            out.writeShort(word);
        return defineClass(name + ".C", bytes.toByteArray(), 0, bytes.size());
    }

    static long usedAfter(int from, int to) throws Exception {
        for (int i = from; i < to; i++) {
            String name = "p".repeat(30000) + i;
            Class<?> type = new UnloadedNames().define(name);
            if (Array.newInstance(type, 0).getClass().getComponentType() != type.getDeclaredMethod(name + "m", type).getParameterTypes()[0])
                throw new AssertionError(i);
            if (i % 20 == 0)
                System.gc();
        }
        return ManagementFactory.getMemoryMXBean().getNonHeapMemoryUsage().getUsed();
    }

    public static void main(String[] args) throws Exception {
        long before = usedAfter(0, 60);
        System.out.println("grew by less than 6 MB: " + (usedAfter(60, 300) - before < 6 << 20));
    }
}
