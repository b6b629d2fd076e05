import java.io.IOException;
import java.util.Collections;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/** Has the VM load and link every class of a jar that is on its class path: the work that --check is timed against. */
public class LinkAll {
    public static void main(String[] args) throws IOException {
        int linked = 0, failed = 0;
        try (JarFile jar = new JarFile(args[0])) {
            for (JarEntry entry : Collections.list(jar.entries())) {
                String path = entry.getName();
                if (!path.endsWith(".class") || path.contains("-"))
                    continue;
                try {
                    String name = path.substring(0, path.length() - ".class".length()).replace('/', '.');
                    Class.forName(name, false, LinkAll.class.getClassLoader()).getConstructors(); // reflection links
                    linked++;
                } catch (LinkageError | ClassNotFoundException error) {
                    failed++;
                }
            }
        }
        System.out.println(linked + " linked, " + failed + " failed");
    }
}
