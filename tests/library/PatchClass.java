import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes a folder for --patch-module that stands for a JDK update: one class of java.base, with some bytes changed. */
public class PatchClass {
    static void patch(Path folder, String name, String from, String to) throws Exception {
        String bytes = Files.readString(Path.of(URI.create("jrt:/java.base/" + name + ".class")), StandardCharsets.ISO_8859_1);
        if (!bytes.contains(from)) throw new AssertionError(name + " has nothing to change");
        Path file = folder.resolve(name + ".class");
        Files.createDirectories(file.getParent());
        Files.writeString(file, bytes.replace(from, to), StandardCharsets.ISO_8859_1);
    }

    public static void main(String[] args) throws Exception {
        Path root = Path.of(args[0]);
        // The shift in HashMap.hash: bipush 16, iushr.
        patch(root.resolve("logic"), "java/util/HashMap", "\u0010\u0010\u007c", "\u0010\u0005\u007c");
        // A builder's spare room, in a helper of the replaced constructor: bipush 16, iadd.
        patch(root.resolve("logic"), "java/lang/AbstractStringBuilder", "\u0010\u0010\u0060", "\u0010\u0011\u0060");
        // The multiplier of Random.next, which nextInt only calls.
        patch(root.resolve("logic"), "java/util/Random", "\u0005\u00de\u00ec\u00e6\u006d", "\u0005\u00de\u00ec\u00e6\u0075");
        patch(root.resolve("early"), "java/lang/ClassLoader", "\u0000\u0009nameAndId", "\u0000\u0009nameAndID");
        patch(root.resolve("late"), "java/lang/reflect/RecordComponent", "\u0000\u0005clazz", "\u0000\u0005klass");
    }
}
