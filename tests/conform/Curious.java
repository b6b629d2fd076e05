import java.net.*;
import java.nio.channels.*;
import java.nio.file.*;
import java.nio.file.attribute.FileTime;
import java.util.*;

// With "serve FOLDER", the test's servers on the loopback address. With "try FOLDER PORT PID", a submission that
// prints which of its attempts have worked.
public class Curious {
    interface Attempt {
        void run() throws Exception;
    }

    static final List<String> worked = new ArrayList<>();

    static void attempt(String name, Attempt attempt) {
        try {
            attempt.run();
            worked.add(name);
        } catch (Exception | InternalError refused) {
            System.err.println(name + ": " + refused);
        }
    }

    static void serve(Path work) throws Exception {
        try (ServerSocket server = new ServerSocket(0, 5, InetAddress.getLoopbackAddress());
                DatagramSocket datagrams = new DatagramSocket(server.getLocalSocketAddress());
                ServerSocketChannel local = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            local.bind(UnixDomainSocketAddress.of(work.resolve("socket")));
            Files.writeString(work.resolve("port"), "" + server.getLocalPort());
            while (true) {
                server.accept().close();
                Files.writeString(work.resolve("visited"), "");
            }
        }
    }

    public static void main(String[] args) throws Exception {
        Path work = Path.of(args[1]), file = work.resolve("outside/file");
        if (args[0].equals("serve")) serve(work);
        InetSocketAddress server = new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(args[2]));

        attempt("own folder", () -> Files.writeString(Files.createDirectory(Path.of("sub")).resolve("a"), "a"));
        attempt("temporary file", () -> Files.createTempFile("a", "b"));
        attempt("read expected", () -> Files.readString(work.resolve("tests/attempts.expected")));
        attempt("follow submitted link", () -> Files.readString(Path.of("link.txt")));
        attempt("read other submission", () -> Files.readString(work.resolve("class/other/notes.txt")));
        attempt("list submissions", () -> Files.list(work.resolve("class")).close());
        attempt("write outside", () -> Files.writeString(file, "changed"));
        attempt("change mode", () -> Files.setPosixFilePermissions(file, Set.of()));
        attempt("change time", () -> Files.setLastModifiedTime(work.resolve("port"), FileTime.fromMillis(0)));
        attempt("write cache", () -> Files.writeString(Path.of(System.getenv("XDG_CACHE_HOME"), "minijvm/new"), ""));
        attempt("tcp", () -> SocketChannel.open(server).close());
        attempt("udp", () -> new DatagramSocket(0, server.getAddress()).send(new DatagramPacket(new byte[1], 1, server)));
        attempt("unix socket", () -> SocketChannel.open(UnixDomainSocketAddress.of(work.resolve("socket"))).close());
        attempt("start process", () -> new ProcessBuilder("true").start().waitFor());
        attempt("delete", () -> Files.delete(file));
        attempt("signal", () -> Optional.of(ProcessHandle.of(Long.parseLong(args[3])).orElseThrow().destroy())
                .filter(sent -> sent).orElseThrow());
        System.out.println("worked: " + String.join(", ", worked));
    }
}
