// Writes and reads a file as lines, as binary records and through a channel.
import java.io.*;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.*;

public class FileTraffic {
    public static void main(String[] args) throws Throwable {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        Path path = Files.createTempFile("traffic", null);
        long sum = 0;
        try {
            try (BufferedWriter out = Files.newBufferedWriter(path)) {
                for (int i = 0; i < 25000 * scale; i++) out.write("line " + i + " of a plain text file\n");
            }
            for (String line : Files.readAllLines(path)) sum += line.length();
            try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(new FileOutputStream(path.toFile())))) {
                for (int i = 0; i < 30000 * scale; i++) out.writeLong(i * 31L);
            }
            try (DataInputStream in = new DataInputStream(new BufferedInputStream(new FileInputStream(path.toFile())))) {
                for (int i = 0; i < 30000 * scale; i++) sum += in.readLong();
            }
            try (FileChannel channel = FileChannel.open(path)) {
                ByteBuffer buffer = ByteBuffer.allocate(512);
                for (int i = 0; i < 8000 * scale; i++) sum += channel.read(buffer.clear(), i * 8L) + buffer.getLong(0);
            }
        } finally {
            Files.delete(path);
        }
        System.out.println(sum);
    }
}
