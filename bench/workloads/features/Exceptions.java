// options: -XX:-OmitStackTraceInFastThrow
// Exceptions thrown by the program and by the VM, through frames with finally blocks; a few traces are read.
public class Exceptions {
    static int cleanups;

    static int descend(int depth, int kind, int[] values) {
        try {
            if (depth > 0) return descend(depth - 1, kind, values) + 1;
            if (kind == 0) throw new IllegalStateException("refused");
            return kind == 1 ? values[kind + 5] : 10 / values[0];
        } finally {
            cleanups++;
        }
    }

    public static void main(String[] args) throws Throwable {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        long sum = 0;
        for (int i = 0; i < 45000 * scale; i++) {
            try {
                sum += descend(i % 12, i % 3, new int[2]);
            } catch (RuntimeException e) {
                sum += i % 50 == 0 ? e.getStackTrace().length : 1;
            }
        }
        System.out.println(sum + ", " + cleanups + " cleanups");
    }
}
