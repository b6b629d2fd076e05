// Checks what servers and build tools ask of the system: mapped files, locks, selectors, watches, and blocked calls
// that are interrupted or closed.
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.ByteBuffer;
import java.nio.channels.*;
import java.nio.file.*;
import java.util.concurrent.Callable;

public class Channels {
    static void show(Callable<Object> action) {
        try {
            System.out.println(action.call());
        } catch (Exception e) {
            System.out.println(e.getClass());
        }
    }

    static void soon(Callable<Object> action) {
        new Thread(() -> {
            try {
                Thread.sleep(20);
                action.call();
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        }).start();
    }

    static Object mapAndWatch() throws Exception {
        Path folder = Files.createTempDirectory("channels");
        try (WatchService watcher = folder.getFileSystem().newWatchService()) {
            folder.register(watcher, StandardWatchEventKinds.ENTRY_CREATE);
            Path path = Files.createFile(folder.resolve("mapped"));
            try (FileChannel file = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE);
                    FileLock lock = file.lock()) {
                var mapping = file.map(FileChannel.MapMode.READ_WRITE, 0, 8192);
                mapping.put(5000, (byte) 7);
                mapping.force();
                return watcher.take().pollEvents().get(0).context() + " " + Files.readAllBytes(path)[5000] + " " + lock.isValid();
            } finally {
                Files.delete(path);
            }
        } finally {
            Files.delete(folder);
        }
    }

    static Object select() throws Exception {
        try (Selector selector = Selector.open();
                var server = ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
                var client = SocketChannel.open(server.getLocalAddress());
                var served = server.accept()) {
            served.configureBlocking(false).register(selector, SelectionKey.OP_READ);
            soon(() -> client.write(ByteBuffer.allocateDirect(3)));
            return selector.select() + " " + served.read(ByteBuffer.allocate(9));
        }
    }

    public static void main(String[] args) throws Exception {
        show(Channels::mapAndWatch);
        show(Channels::select);

        Pipe pipe = Pipe.open();
        Thread main = Thread.currentThread();
        soon(() -> { main.interrupt(); return null; });
        show(() -> pipe.source().read(ByteBuffer.allocate(1)));
        System.out.println(Thread.interrupted());

        Pipe broken = Pipe.open();
        broken.source().close();
        show(() -> broken.sink().write(ByteBuffer.allocate(1)));

        ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        soon(() -> { server.close(); return null; });
        show(server::accept);
    }
}
