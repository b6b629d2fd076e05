// options: -Xss256m
// Checks that -Xss also deepens the main thread, for plain calls and for calls through reflection.
import java.lang.reflect.Method;

public class LargeMainStack {
    static int plain(int depth) { return depth == 0 ? 0 : 1 + plain(depth - 1); }

    public static int reflect(Method self, int depth) throws Exception {
        return depth == 0 ? 0 : 1 + (int) self.invoke(null, self, depth - 1);
    }

    public static void main(String[] args) throws Exception {
        System.out.println(plain(1_000_000));
        System.out.println(reflect(LargeMainStack.class.getMethod("reflect", Method.class, int.class), 40_000));
        System.out.println(Thread.currentThread().getName());
    }
}
