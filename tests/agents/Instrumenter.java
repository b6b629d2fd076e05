import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.charset.StandardCharsets;
import java.security.ProtectionDomain;
import java.util.Arrays;
import java.util.concurrent.*;
import java.util.function.Supplier;
import java.util.jar.JarFile;

/** A Java agent and its program. Classes are changed by swapping bytes for as many others. */
public class Instrumenter {
    static Instrumentation agent;

    public static void premain(String options, Instrumentation instrumentation) {
        System.out.println("premain " + options);
        agent = instrumentation;
    }

    public static void agentmain(String options, Instrumentation instrumentation) {
        System.out.println("agentmain " + options);
        agent = instrumentation;
    }

    static byte[] swap(byte[] bytes, String from, String to) {
        return new String(bytes, StandardCharsets.ISO_8859_1).replace(from, to).getBytes(StandardCharsets.ISO_8859_1);
    }

    static byte[] bytesOf(Class<?> type) throws Exception {
        try (var in = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            return in.readAllBytes();
        }
    }

    static void redefine(Class<?> type, byte[] bytes) throws Exception {
        agent.redefineClasses(new ClassDefinition(type, bytes));
    }

    static void redefine(Class<?> type, String from, String to) throws Exception {
        redefine(type, swap(bytesOf(type), from, to));
    }

    record Swap(String name, String from, String to) implements ClassFileTransformer {
        @Override
        public byte[] transform(ClassLoader loader, String loaded, Class<?> old, ProtectionDomain domain, byte[] bytes) {
            if (!name.equals(loaded))
                return null;
            System.out.println("sees " + name + (old != null ? " again" : "") + ", with a source: "
                    + (domain != null && domain.getCodeSource().getLocation() != null));
            return swap(bytes, from, to);
        }
    }

    static class Words {
        static String get() { return "first-word second-word"; }
    }

    static void transforming() throws Exception {
        Swap again = new Swap("Instrumenter$Words", "second", "SECOND");
        agent.addTransformer(new Swap("Instrumenter$Words", "first", "FIRST"), false);
        agent.addTransformer(again, true);
        System.out.println(Words.get());
        agent.removeTransformer(again);
        agent.retransformClasses(Words.class);
        System.out.println(Words.get());
    }

    static void transformingTheLibrary() throws Exception {
        agent.addTransformer(new Swap("java/util/StringTokenizer", " \t\n\r\f", "x\t\n\r\f"), true);
        System.out.println(new java.util.StringTokenizer("a bxc").nextToken());
        Swap swap = new Swap("java/util/Optional", "Optional.empty", "Optional.EMPTY");
        System.out.println(java.util.Optional.empty());
        agent.addTransformer(swap, true);
        agent.retransformClasses(java.util.Optional.class, Object.class, String.class, Thread.class);
        System.out.println(java.util.Optional.empty());
    }

    @Retention(RetentionPolicy.RUNTIME)
    @interface Mark {
        String value();
    }

    interface Named {
        default String title() { return "title-old"; }
    }

    static class Running implements Named {
        private int calls;

        @Mark("mark-old")
        String name() { return "name-old"; }

        // The frame goes on in its old code, with that code's constants, some of them not yet resolved.
        String across(Callable<?> change) throws Exception {
            change.call();
            System.gc();
            Supplier<String> lambda = () -> "lambda-old " + ++calls;
            return "frame-old " + name() + " " + lambda.get() + " " + ++calls;
        }
    }

    static class Heir extends Running {}

    static void redefining() throws Exception {
        Running running = new Heir();
        var reflected = Running.class.getDeclaredMethod("name");
        var handle = MethodHandles.lookup().findVirtual(Running.class, "name", MethodType.methodType(String.class));
        System.out.println(reflected.getAnnotation(Mark.class).value() + " " + running.title());
        System.out.println(running.across(() -> {
            agent.redefineClasses(new ClassDefinition(Running.class, swap(bytesOf(Running.class), "-old", "-one")),
                    new ClassDefinition(Named.class, swap(bytesOf(Named.class), "-old", "-one")));
            redefine(Running.class, "-old", "-two");
            return null;
        }));
        System.out.println(running.across(() -> null) + " " + running.title());
        System.out.println(reflected.invoke(running) + " " + (String) handle(handle, running) + " "
                + Running.class.getDeclaredMethod("name").getAnnotation(Mark.class).value());
    }

    static Object handle(java.lang.invoke.MethodHandle handle, Object receiver) {
        try {
            return handle.invoke(receiver);
        } catch (Throwable failure) {
            throw new AssertionError(failure);
        }
    }

    static ExecutorService newExecutor() throws Exception {
        return Runtime.version().feature() < 21 ? Executors.newCachedThreadPool()
                : (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    }

    // On a JDK that has virtual threads, the frame is on no stack while its class changes.
    static void redefiningUnderAParkedThread() throws Exception {
        ExecutorService executor = newExecutor();
        Semaphore gate = new Semaphore(0);
        var result = executor.submit(() -> new Running().across(() -> gate.tryAcquire(1, TimeUnit.MINUTES)));
        while (!gate.hasQueuedThreads())
            Thread.sleep(1);
        Thread.sleep(20);
        redefine(Running.class, "-old", "-six");
        gate.release();
        System.out.println(result.get());
        executor.shutdown();
    }

    static class LateOne extends Exception {}

    static class LateTwo extends Exception {}

    static class Declaring {
        void method() throws LateOne {}
    }

    // Reflection is loading a class that the old constant pool names when the new pool arrives.
    static void redefiningDuringReflection() throws Exception {
        var change = new FutureTask<>(() -> {
            redefine(Declaring.class, "LateOne", "LateTwo");
            return null;
        });
        agent.addTransformer(new ClassFileTransformer() {
            @Override
            public byte[] transform(ClassLoader loader, String name, Class<?> old, ProtectionDomain domain, byte[] bytes) {
                if ("Instrumenter$LateOne".equals(name)) {
                    new Thread(change).start();
                    java.util.concurrent.locks.LockSupport.parkNanos(200_000_000);
                }
                return null;
            }
        });
        Declaring.class.getDeclaredMethod("method");
        change.get();
        System.out.println(Declaring.class.getDeclaredMethod("method").getExceptionTypes()[0]);
    }

    static class Hot {
        static int value() { return 0x1234567; }
    }

    static final String HOT_OLD = "\001\043\105\147";
    static volatile boolean isSpinning;

    static void changeAt(int round) throws Exception {
        if (round == 200_000)
            redefine(Hot.class, HOT_OLD, "\0\0\0\2");
    }

    static void redefiningHotCode() throws Exception {
        long sum = 0;
        for (int round = 0; round < 200_010; round++) {
            changeAt(round);
            sum += Hot.value();
        }
        System.out.println(sum - 200_000L * 0x1234567);

        Thread spinner = new Thread(() -> {
            for (int round = 0; Hot.value() != 3; round++) {
                if (round == 200_000)
                    isSpinning = true;
            }
        });
        spinner.start();
        while (!isSpinning)
            Thread.sleep(1);
        Thread.sleep(50);
        redefine(Hot.class, HOT_OLD, "\0\0\0\3");
        spinner.join();
        System.out.println("the other thread's loop has seen the change");
    }

    static class Fixed {
        int field;

        public int method() { return 77; }
    }

    static void refusing() throws Exception {
        byte[] bytes = bytesOf(Fixed.class);
        byte[][] versions = {swap(bytes, "field", "other"), swap(bytes, "method", "second"),
                swap(bytes, "$Fixed", "$Mixed"), swap(bytes, "java/lang/Object", "java/lang/Thread"),
                swap(bytes, "\020\115\254", "\020\115\260"), Arrays.copyOf(bytes, 40)};
        for (byte[] version : versions) {
            try {
                agent.redefineClasses(new ClassDefinition(Words.class, swap(bytesOf(Words.class), "word", "WORD")),
                        new ClassDefinition(Fixed.class, version));
            } catch (LinkageError | UnsupportedOperationException refusal) {
                System.out.println(refusal.getClass().getName() + " " + new Fixed().method() + " " + Words.get());
            }
        }
    }

    static void asking(String jar) throws Exception {
        Runnable lambda = () -> {};
        for (Class<?> type : new Class<?>[] {String.class, int.class, int[].class, lambda.getClass()})
            System.out.println(agent.isModifiableClass(type));
        System.out.println(Arrays.asList(agent.getAllLoadedClasses()).contains(Fixed.class) + " "
                + Arrays.asList(agent.getInitiatedClasses(Instrumenter.class.getClassLoader())).contains(Fixed.class)
                + " " + agent.getObjectSize(new long[100]));
        agent.appendToBootstrapClassLoaderSearch(new JarFile(jar));
        System.out.println(Class.forName("Debuggee").getClassLoader());
    }

    // Under java such a method keeps its intrinsic in compiled code, so this part has no counterpart there.
    static void losingAnIntrinsic() throws Exception {
        for (int version = 0; version < 3; version++) {
            long sum = 0;
            for (int round = 0; round < 100_000; round++)
                sum += Long.numberOfLeadingZeros(0) + Math.abs(-1L);
            System.out.println(sum / 100_000 - 64);
            byte[] bytes = bytesOf(Math.class);
            redefine(Math.class, version == 0 ? swap(bytes, "\036\165\247", "\036\0\247") : bytes);
        }
    }

    public static void main(String[] arguments) throws Exception {
        switch (arguments[0]) {
            case "intrinsic" -> losingAnIntrinsic();
            case "launcher" -> redefining();
            case "attach" -> {
                var self = com.sun.tools.attach.VirtualMachine.attach("" + ProcessHandle.current().pid());
                self.loadAgent(arguments[1], "late");
                self.detach();
                redefining();
                redefiningHotCode();
            }
            default -> {
                transforming();
                transformingTheLibrary();
                redefining();
                redefiningUnderAParkedThread();
                redefiningDuringReflection();
                redefiningHotCode();
                refusing();
                asking(arguments[1]);
            }
        }
    }
}
