// Compiles for minijvm-conform, one request after another, so that the compilers start and warm up only once.
// A request is a compiler (javac, or the path of ecj's jar) and its arguments, each ended by a zero byte, and
// then one more zero byte. The reply is + or -, the compiler's messages, and a zero byte.
import java.io.*;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;

public class CompileServer {
    private static final ToolProvider JAVAC = ToolProvider.findFirst("javac").orElseThrow();
    private static ClassLoader ecj;

    private static List<String> readRequest(InputStream in) throws IOException {
        List<String> words = new ArrayList<>();
        ByteArrayOutputStream word = new ByteArrayOutputStream();
        for (int next; (next = in.read()) > 0 || next == 0 && word.size() > 0; ) {
            if (next != 0) {
                word.write(next);
            } else {
                words.add(word.toString(StandardCharsets.UTF_8));
                word.reset();
            }
        }
        return words;
    }

    private static boolean compile(String compiler, String[] arguments, PrintWriter messages) throws Exception {
        if (compiler.equals("javac")) return JAVAC.run(messages, messages, arguments) == 0;
        if (ecj == null) ecj = new URLClassLoader(new URL[] {new File(compiler).toURI().toURL()});
        Class<?> progress = ecj.loadClass("org.eclipse.jdt.core.compiler.CompilationProgress");
        return (Boolean) ecj.loadClass("org.eclipse.jdt.core.compiler.batch.BatchCompiler")
                .getMethod("compile", String[].class, PrintWriter.class, PrintWriter.class, progress)
                .invoke(null, arguments, messages, messages, null);
    }

    public static void main(String[] args) throws Exception {
        // Replies go back over the socket that is stdin: the JVM may print warnings on stdout.
        OutputStream replies = new FileOutputStream(FileDescriptor.in);
        for (List<String> request; !(request = readRequest(System.in)).isEmpty(); ) {
            StringWriter messages = new StringWriter();
            String compiler = request.remove(0);
            boolean compiled = compile(compiler, request.toArray(new String[0]), new PrintWriter(messages));
            String reply = (compiled ? "+" : "-") + messages.toString().replace('\0', '?') + '\0';
            replies.write(reply.getBytes(StandardCharsets.UTF_8));
        }
    }
}
