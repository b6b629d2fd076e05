// Checks the order at the end of a program: main ends, other threads go on, hooks run, and daemons are not waited for.
import java.util.TreeSet;

public class ProgramEnd {
    public static void main(String[] args) {
        TreeSet<String> names = new TreeSet<>();
        for (Thread thread : Thread.getAllStackTraces().keySet()) names.add(thread.getName());
        for (String name : new String[] {"main", "Reference Handler", "Finalizer"})
            System.out.println(name + " " + names.contains(name));

        Thread main = Thread.currentThread();
        Thread daemon = new Thread(() -> {
            for (;;) java.util.concurrent.locks.LockSupport.park();
        });
        daemon.setDaemon(true);
        daemon.start();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook, daemon alive: " + daemon.isAlive())));
        new Thread(() -> {
            try {
                main.join();
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
            System.out.println("main is " + main.getState() + ", alive: " + main.isAlive());
            new Thread(() -> System.out.println("a thread started after main's end")).start();
        }).start();
    }
}
