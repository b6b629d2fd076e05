// Defines, verifies and runs one class again and again in fresh loaders, and loads classes of the JDK.
import java.util.*;
import java.util.function.IntSupplier;

public class ClassLoading {
    public static class Plugin implements IntSupplier {
        static final List<String> WORDS = new ArrayList<>(Arrays.asList("load", "link", "run"));

        public int getAsInt() {
            int letters = 0;
            for (String word : WORDS) letters += word.isEmpty() ? -1 : word.length();
            return letters;
        }
    }

    static class Loader extends ClassLoader {
        Class<?> define(byte[] bytes) { return defineClass(null, bytes, 0, bytes.length); }
    }

    public static void main(String[] args) throws Throwable {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        byte[] bytes = ClassLoading.class.getResourceAsStream("ClassLoading$Plugin.class").readAllBytes();
        long sum = 0;
        for (int i = 0; i < 1200 * scale; i++) sum += ((IntSupplier) new Loader().define(bytes).getConstructor().newInstance()).getAsInt();
        for (String name : List.of("java.util.logging.Logger", "java.text.SimpleDateFormat", "java.sql.DriverManager", "java.time.ZonedDateTime",
                "javax.xml.parsers.SAXParserFactory", "java.util.concurrent.CompletableFuture"))
            sum += Class.forName(name).getSimpleName().length();
        System.out.println(sum);
    }
}
