// Checks what javac seldom or never emits: far jumps, every short load and store, narrowing, and unpaired monitors.
import java.lang.reflect.*;
public class RareForms {
    public static void main(String[] args) throws Exception {
        Class<?> code = Class.forName("RareForms_Code");
        String names = "farJumps shortInts shortLongs shortFloats shortDoubles shortReferences wideLocals narrowedReturns narrowedFields "
            + "narrowedElements exitUnowned releaseOwnMonitor crossedMonitors handlerByFalling";
        for (String name : names.split(" ")) {
            for (int value : new int[] {2, 0x181ff}) {
                Object lock = new Object();
                try {
                    System.out.print(name + " = " + code.getMethod(name, int.class, Object.class).invoke(null, value, lock));
                } catch (InvocationTargetException e) { System.out.print(name + " threw " + e.getCause().getClass().getName()); }
                System.out.println(Thread.holdsLock(lock) || Thread.holdsLock(code) ? ", still locked" : "");
            }
        }
    }
}
