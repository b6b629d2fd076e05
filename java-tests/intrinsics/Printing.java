// options: -Dfile.encoding=UTF-8 -Dsun.stdout.encoding=UTF-8 -Dstdout.encoding=UTF-8
// Checks that the print shim keeps the library's bytes, order, locking and errors.
import java.io.*;
public class Printing {
    public static void main(String[] args) throws Exception {
        PrintStream out = System.out;
        out.println("plain \u00e9 \u07ff \u0800 \u4e2d \ud83d\ude00 \0");
        out.print("a pair in two halves \ud83d");
        out.print("\ude00, and half a pair \ud83d");
        out.println();
        out.write('w');
        out.print(" comes first");
        out.println(new char[] {'!'});
        out.print("");
        out.println((String) null);
        out.println(1.5f);
        out.println("x".repeat(2730) + "\u4e2d".repeat(20000));
        Object noText = new Object() {
            @Override public String toString() { return null; }
        };
        out.println(noText);
        try {
            out.print(noText);
        } catch (NullPointerException e) { out.println("no text"); }
        FileOutputStream sink = new FileOutputStream(FileDescriptor.out);
        new PrintStream(new BufferedOutputStream(sink), true, "ISO-8859-1").println("\u00e9 \u4e2d");
        new PrintStream(new BufferedOutputStream(sink), true, "UTF-16").println("wide");
        PrintStream lazy = new PrintStream(new BufferedOutputStream(sink), false);
        lazy.println("later");
        out.println("sooner");
        lazy.flush();
        OutputStream framing = new OutputStream() {
            @Override public void write(int unit) {}
            @Override public void write(byte[] bytes, int start, int count) { out.print("[" + new String(bytes, start, count) + "]"); }
        };
        new PrintStream(new BufferedOutputStream(framing), true).printf("%d in %s%n", 2, "pieces");
        Thread[] threads = new Thread[3];
        for (int i = 0; i < threads.length; i++) {
            threads[i] = new Thread(() -> { for (int n = 0; n < 50; n++) out.println("a whole line"); });
            threads[i].start();
        }
        for (Thread thread : threads) thread.join();
        out.println(out.checkError());
        out.close();
        out.println("lost");
        System.exit(out.checkError() ? 7 : 0);
    }
}
