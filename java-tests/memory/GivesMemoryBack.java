// options: -Xmx512m -Xms8m
// Checks that the heap starts small, and that the process shrinks again once its objects are dead.
import java.nio.file.*;

public class GivesMemoryBack {
    static long[][] ballast;

    static long residentMegabytes() throws Exception {
        for (String line : Files.readAllLines(Path.of("/proc/self/status")))
            if (line.startsWith("RssAnon:")) return Long.parseLong(line.substring(8, line.length() - 2).trim()) / 1024;
        throw new AssertionError("no RssAnon");
    }

    public static void main(String[] args) throws Exception {
        System.out.println("starts small " + (Runtime.getRuntime().totalMemory() < 64 << 20));
        long before = residentMegabytes();
        ballast = new long[50][];
        for (int i = 0; i < ballast.length; i++) {
            ballast[i] = new long[1 << 19];
            for (int at = 0; at < 1 << 19; at += 512) ballast[i][at] = at;
        }
        System.out.println("grows " + (residentMegabytes() > before + 150));
        ballast = null;
        for (int i = 0; i < 100 && residentMegabytes() > before + 80; i++) {
            System.gc();
            Thread.sleep(50);
        }
        System.out.println("shrinks " + (residentMegabytes() <= before + 80));
    }
}
