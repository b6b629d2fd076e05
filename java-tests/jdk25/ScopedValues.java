// Checks scoped values, stream gatherers, statements before super() and native memory through an arena.
import java.lang.foreign.*;
import java.util.List;
import java.util.stream.*;

public class ScopedValues {
    static final ScopedValue<String> USER = ScopedValue.newInstance();

    static class Base {
        Base() { System.out.println("in Base: " + this); }
    }

    static class Early extends Base {
        final int size;

        Early(int size) {
            if (size < 0) throw new IllegalArgumentException("negative");
            this.size = size;
            super();
        }

        @Override public String toString() { return "size " + size; }
    }

    static int overflow(int depth) {
        return ScopedValue.where(USER, "deep").call(() -> overflow(depth + 1));
    }

    public static void main(String[] args) throws Exception {
        ScopedValue.where(USER, "outer").run(() -> {
            System.out.println(ScopedValue.where(USER, "inner").call(USER::get) + " " + USER.get());
            System.gc();
            try {
                overflow(0);
            } catch (StackOverflowError e) {
                System.out.println("after an overflow " + USER.get());
            }
        });
        Thread.ofVirtual().start(() -> System.out.println(USER.isBound() + " " + USER.orElse("nobody"))).join();
        List<List<Integer>> windows = Stream.of(1, 2, 3, 4).gather(Gatherers.windowSliding(2)).toList();
        System.out.println(windows + " " + Stream.of(1, 2, 3).gather(Gatherers.mapConcurrent(2, x -> x * x)).toList());
        new Early(3);
        MemorySegment segment;
        try (Arena arena = Arena.ofShared()) {
            segment = arena.allocate(ValueLayout.JAVA_INT, 4);
            segment.setAtIndex(ValueLayout.JAVA_INT, 2, 42);
            System.out.println(segment.toArray(ValueLayout.JAVA_INT)[2]);
        }
        try {
            segment.get(ValueLayout.JAVA_INT, 0);
        } catch (IllegalStateException e) {
            System.out.println(e.getMessage());
        }
    }
}
