// Round trips of small and large messages over a socket on the loopback address.
import java.io.*;
import java.net.*;

public class SocketTraffic {
    public static void main(String[] args) throws Throwable {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Socket client = new Socket(server.getInetAddress(), server.getLocalPort());
                Socket served = server.accept()) {
            client.setTcpNoDelay(true);
            served.setTcpNoDelay(true);
            Thread echo = new Thread(() -> {
                try {
                    served.getInputStream().transferTo(served.getOutputStream());
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
            echo.start();
            byte[] message = new byte[16384];
            long bytes = 0;
            for (int i = 0; i < 4000 * scale; i++) {
                int length = i % 10 == 0 ? message.length : 40;
                client.getOutputStream().write(message, 0, length);
                bytes += client.getInputStream().readNBytes(message, 0, length);
            }
            client.shutdownOutput();
            echo.join();
            System.out.println(bytes);
        }
    }
}
