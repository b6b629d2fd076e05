// A loopback echo server with a virtual thread for each of 10,000 open connections. The clients are a second process
// of the same VM, which keeps each within the usual limit on open files.
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.LongAdder;

public class EchoServer {
    static final int CONNECTIONS = 10_000;

    static ThreadFactory virtualThreads() throws ReflectiveOperationException {
        Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
        return (ThreadFactory) Class.forName("java.lang.Thread$Builder").getMethod("factory").invoke(builder);
    }

    static Runnable unchecked(Callable<?> work) {
        return () -> {
            try {
                work.call();
            } catch (Exception e) {
                e.printStackTrace();
                System.exit(1);
            }
        };
    }

    static Void echo(Socket socket) throws IOException {
        try (socket) {
            byte[] buffer = new byte[64];
            for (int count; (count = socket.getInputStream().read(buffer)) > 0; ) socket.getOutputStream().write(buffer, 0, count);
        }
        return null;
    }

    public static void main(String[] args) throws Exception {
        ThreadFactory factory = virtualThreads();
        String scale = args.length > 0 ? args[0] : "1";
        if (args.length > 1) {
            runClients(factory, 5 * Integer.parseInt(scale), Integer.parseInt(args[1]));
            return;
        }
        ServerSocket server = new ServerSocket(0, 4096, InetAddress.getLoopbackAddress());
        factory.newThread(unchecked(() -> {
            for (;;) {
                Socket socket = server.accept();
                factory.newThread(unchecked(() -> echo(socket))).start();
            }
        })).start();
        List<String> command = new ArrayList<>(List.of(ProcessHandle.current().info().command().orElseThrow()));
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), "EchoServer", scale, "" + server.getLocalPort()));
        ProcessBuilder clients = new ProcessBuilder(command).inheritIO();
        clients.environment().put("JAVA_HOME", System.getProperty("java.home"));
        System.exit(clients.start().waitFor());
    }

    static int exchange(Socket socket) throws IOException {
        socket.getOutputStream().write(new byte[32]);
        return socket.getInputStream().readNBytes(32).length;
    }

    static void runClients(ThreadFactory factory, int messages, int port) throws InterruptedException {
        Semaphore backlog = new Semaphore(1000);
        CountDownLatch connected = new CountDownLatch(CONNECTIONS), done = new CountDownLatch(CONNECTIONS);
        LongAdder echoed = new LongAdder();
        for (int i = 0; i < CONNECTIONS; i++) {
            factory.newThread(unchecked(() -> {
                backlog.acquire();
                try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
                    socket.setSoLinger(true, 0); // so that no port stays taken for the next run
                    echoed.add(exchange(socket));
                    backlog.release();
                    connected.countDown();
                    connected.await();
                    for (int message = 1; message < messages; message++) echoed.add(exchange(socket));
                    socket.shutdownOutput();
                    socket.getInputStream().read();
                }
                done.countDown();
                return null;
            })).start();
        }
        done.await();
        System.out.println(echoed);
    }
}
