import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.spi.ToolProvider;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Makes the classes, jars and modules that the tables of commands use, in the current folder. */
public class Fixtures {
    static final String MAIN = "Manifest-Version: 1.0\nMain-Class: Show\n";

    public static void main(String[] args) throws IOException {
        Path sources = Path.of(args[0]);
        compile(sources.resolve("plain"), "build");
        compile(sources.resolve("library"), "library");
        compile(sources.resolve("newer"), "newer");
        compile(sources.resolve("patch"), "patch");
        compile(sources.resolve("module-library"), "modules/words");
        compile(sources.resolve("module"), "modules/demo", "-p", "modules/words");
        Files.createDirectory(Path.of("module-jars"));
        tool("jar", "-cf", "module-jars/words.jar", "-C", "modules/words", ".");
        tool("jar", "-cfe", "module-jars/demo.jar", "demo.app.Main", "-C", "modules/demo", ".");
        tool("jar", "-c0fe", "stored.jar", "Show", "-C", "build", ".");
        makeJars();

        alterShow("truncated", bytes -> Arrays.copyOf(bytes, 100));
        alterShow("empty", bytes -> new byte[0]);
        alterShow("bad-magic", bytes -> with(bytes, 0, 0xcb));
        alterShow("too-new", bytes -> with(bytes, 7, 144));
        alterShow("preview", bytes -> with(bytes, 4, 0xff, 0xff, 0, Runtime.version().feature() + 44));
    }

    static void makeJars() throws IOException {
        var show = Map.of("Show.class", Files.readAllBytes(Path.of("build/Show.class")));
        var greeter = Map.of("greet/Greeter.class", Files.readAllBytes(Path.of("library/greet/Greeter.class")));
        write("app.jar", zip(MAIN, show, null));
        write("comment.jar", zip(MAIN, show, "a comment ".repeat(3000)));
        write("no-main.jar", zip("Manifest-Version: 1.0\n", show, null));
        write("unended.jar", zip("Main-Class: Show", show, null));
        write("no-manifest.jar", zip(null, show, null));
        write("wrong-main.jar", zip("Main-Class: Absent\n", show, null));
        write("spaced-main.jar", zip("main-class: Show  \n", show, null));
        write("unended.jar", zip("Manifest-Version: 1.0\nMain-Class: Show", show, null));
        write("bad-manifest.jar", zip(MAIN + "no colon here\n", show, null));
        write("opens.jar", zip(MAIN + "Add-Opens: java.base/java.util java.ba\r\n se/java.lang\r\n"
                + "Add-Exports: java.base/sun.nio.ch\r\n", show, null));
        write("native.jar", zip(MAIN + "Enable-Native-Access: ALL-UNNAMED\n", show, null));
        write("wrong-native.jar", zip(MAIN + "Enable-Native-Access: java.base\n", show, null));
        write("chained.jar", zip(MAIN.replace("\n", "\r\n")
                + "Class-Path: absent.jar chained.jar with%20space/gre\r\n eter.jar\r\n\r\n", show, null));
        write("folder-path.jar", zip(MAIN + "Class-Path: library/\n", show, null));
        write("lib/greeter.jar", zip("Implementation-Version: 4.2\n", greeter, null));
        write("with space/greeter.jar", zip(null, greeter, null));
        write("upper/GREETER.JAR", zip(null, greeter, null));

        var versioned = new LinkedHashMap<>(show);
        versioned.putAll(greeter);
        versioned.put("META-INF/versions/11/greet/Greeter.class", Files.readAllBytes(Path.of("newer/greet/Greeter.class")));
        versioned.put("META-INF/versions/99/greet/Greeter.class", new byte[4]);
        write("multi-release.jar", zip(MAIN + "Multi-Release: true\n", versioned, null));
        write("single-release.jar", zip(MAIN, versioned, null));

        // Jars that only the JDK's own code reads as java does.
        write("fragment.jar", zip(MAIN + "Class-Path: lib/greeter.jar#x newer/\n", show, null));
        write("host.jar", zip("Class-Path: file://localhost" + Path.of("newer").toAbsolutePath() + "/\n", show, null));
        write("long-line.jar", zip(MAIN + "Class-Path: " + "absent.jar ".repeat(50) + "library/\n", show, null));
        write("bad-path.jar", zip("Class-Path: newer/\nno colon\n", Map.of(), null));
        write("folded-release.jar", zip(MAIN + "Multi-Release: tr\n ue\n", versioned, null));
        var indexed = new LinkedHashMap<>(show);
        indexed.put("META-INF/INDEX.LIST",
                "JarIndex-Version: 1.0\n\nindexed.jar\nShow.class\n\nlib/greeter.jar\ngreet\n\n".getBytes());
        write("indexed.jar", zip(MAIN + "Class-Path: newer/\n", indexed, null));
        write("bad-method.jar", withUnknownMethod(zip(null, greeter, null)));
        write("bad-name.jar", new String(zip(null, Map.of("greet/Greeter.class",
                greeter.get("greet/Greeter.class"), "name?", new byte[0]), null), "ISO-8859-1")
                .replace("name?", "name\u00ff").getBytes("ISO-8859-1"));

        var many = new LinkedHashMap<String, byte[]>();
        for (int i = 0; i < 0x10000; i++)
            many.put("f" + i, new byte[0]);
        many.putAll(show);
        write("zip64.jar", zip(MAIN, many, null));
    }

    static byte[] withUnknownMethod(byte[] zip) throws IOException {
        zip[new String(zip, "ISO-8859-1").lastIndexOf("PK\1\2") + 10] = 12;
        return zip;
    }

    // ZipOutputStream deflates, and gives each member a data descriptor.
    static byte[] zip(String manifest, Map<String, byte[]> members, String comment) throws IOException {
        var all = new LinkedHashMap<String, byte[]>();
        if (manifest != null)
            all.put("META-INF/MANIFEST.MF", manifest.getBytes());
        all.putAll(members);
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes)) {
            zip.setComment(comment);
            for (var member : all.entrySet()) {
                zip.putNextEntry(new ZipEntry(member.getKey()));
                zip.write(member.getValue());
            }
        }
        return bytes.toByteArray();
    }

    static void alterShow(String folder, UnaryOperator<byte[]> change) throws IOException {
        write(folder + "/Show.class", change.apply(Files.readAllBytes(Path.of("build/Show.class"))));
    }

    static byte[] with(byte[] bytes, int offset, int... values) {
        for (int value : values)
            bytes[offset++] = (byte) value;
        return bytes;
    }

    static void write(String name, byte[] bytes) throws IOException {
        Path path = Path.of(name).toAbsolutePath();
        Files.createDirectories(path.getParent());
        Files.write(path, bytes);
    }

    static void compile(Path sources, String output, String... options) throws IOException {
        var arguments = new ArrayList<>(List.of("-d", output));
        arguments.addAll(List.of(options));
        try (var files = Files.walk(sources)) {
            files.filter(Files::isRegularFile).forEach(file -> arguments.add(file.toString()));
        }
        tool("javac", arguments.toArray(String[]::new));
    }

    static void tool(String name, String... arguments) {
        if (ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments) != 0)
            throw new IllegalStateException(name + " failed");
    }
}
