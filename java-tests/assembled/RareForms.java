// Checks what javac seldom or never emits: far jumps, every short load and store, narrowing, and unpaired monitors.
import java.lang.reflect.*;
import java.nio.file.*;
public class RareForms extends ClassLoader {
    // Jasmin writes jsr for jsr_w, so the wide form takes the place of "nop, nop, jsr -21" here.
    Class<?> withWideSubroutineCall() throws Exception {
        String code = new String(Files.readAllBytes(Paths.get(getResource("RareForms_Code.class").toURI())), "ISO-8859-1");
        byte[] bytes = code.replace("\0\0\u00a8\u00ff\u00eb", "\u00c9\u00ff\u00ff\u00ff\u00ed").getBytes("ISO-8859-1");
        return defineClass(null, bytes, 0, bytes.length);
    }
    public static void main(String[] args) throws Exception {
        Class<?> code = new RareForms().withWideSubroutineCall();
        String names = "farJumps shortInts shortLongs shortFloats shortDoubles shortReferences wideLocals narrowedReturns narrowedFields "
            + "narrowedElements exitUnowned releaseOwnMonitor crossedMonitors returnLocked throwLocked handlerByFalling";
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
