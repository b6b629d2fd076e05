import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.CountDownLatch;

/** What surroundings.sh runs, under limits and with options. The first argument says which part. */
public class Surroundings {
    static native long makeLocals(int rounds, int size);

    static native void blockInStdio();

    static native void registerExitHandler();

    static int depth;

    static void recurse() {
        depth++;
        recurse();
    }

    static void fillHeap(int size) {
        for (Object[] chain = null; ; ) {
            Object[] next = new Object[size];
            next[0] = chain;
            chain = next;
        }
    }

    static void startDaemon(Runnable body) {
        Thread thread = new Thread(body);
        thread.setDaemon(true);
        thread.start();
    }

    static void threads(int wanted) {
        CountDownLatch never = new CountDownLatch(1);
        int count = 0;
        try {
            for (; count < wanted; count++) {
                startDaemon(() -> {
                    try {
                        never.await();
                    } catch (InterruptedException e) {
                        throw new AssertionError(e);
                    }
                });
            }
        } catch (OutOfMemoryError e) {
            System.out.println("refused");
        }
        System.gc();
        System.out.println(count + " threads");
    }

    static void deep(long stackSize, int wanted) throws InterruptedException {
        Thread thread = new Thread(null, () -> {
            try {
                recurse();
            } catch (StackOverflowError e) {
                System.out.println(depth >= wanted ? "deep enough" : "only " + depth + " calls");
            }
        }, "deep", stackSize);
        thread.start();
        thread.join();
    }

    /** The error may come a little after the access, so this makes calls until it does. */
    static String attempt(Runnable access) {
        try {
            access.run();
            for (int i = 0; i < 100; i++) Thread.yield();
            return "fine";
        } catch (InternalError e) {
            return "error";
        }
    }

    static void shrunkFile(Path path) throws Exception {
        int size = 1 << 20;
        Files.write(path, new byte[size]);
        try (FileChannel file = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            MappedByteBuffer buffer = file.map(FileChannel.MapMode.READ_WRITE, 0, size);
            Runnable sum = () -> {
                for (int i = 0; i < size; i++) depth += buffer.get(i);
            };
            String before = attempt(sum);
            file.truncate(0);
            System.out.println(String.join(" ", before, attempt(sum), attempt(() -> buffer.get(9000)),
                    attempt(() -> buffer.putLong(9000, 1)), attempt(() -> buffer.get(0, new byte[size]))));
            byte[] sevens = new byte[size];
            java.util.Arrays.fill(sevens, (byte) 7);
            Files.write(path, sevens);
            System.out.println("grown again: " + buffer.get(9000));
        }
    }

    public static void main(String[] args) throws Exception {
        switch (args[0]) {
            case "limit" -> System.out.println("limit " + (Runtime.getRuntime().maxMemory() >> 20) + " MB");
            case "property" -> System.out.println(args[1] + " is " + System.getProperty(args[1]));
            case "threads" -> threads(Integer.parseInt(args[1]));
            case "deep" -> deep(Long.parseLong(args[1]), Integer.parseInt(args[2]));
            case "shrunk" -> shrunkFile(Path.of(args[1]));
            case "boxes" -> System.out.println("same box " + (Integer.valueOf(500) == Integer.valueOf(500)));
            case "trace" -> {
                try {
                    recurse();
                } catch (StackOverflowError e) {
                    int length = e.getStackTrace().length;
                    System.out.println("trace of " + (length > depth ? "all" : length) + " frames");
                }
            }
            case "fill" -> {
                try {
                    fillHeap(Integer.parseInt(args[1]));
                } catch (OutOfMemoryError e) {
                    System.out.println("caught in " + e.getStackTrace()[0].getMethodName());
                }
            }
            case "library" -> library(args[1], args[2]);
            default -> throw new IllegalArgumentException(args[0]);
        }
    }

    static void library(String path, String part) throws Exception {
        System.load(path);
        switch (part) {
            case "locals" -> System.out.println(makeLocals(150000, 64) + " locals");
            case "subnormal" -> System.out.println("subnormal " + (Double.parseDouble("2.3e-308") / 4 > 0));
            case "stdio" -> {
                startDaemon(Surroundings::blockInStdio);
                Thread.sleep(100);
            }
            default -> registerExitHandler();
        }
    }
}
