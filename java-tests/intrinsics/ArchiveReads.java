// Reads the members of a zip file in each way, sound and damaged, and lists a package of the JDK's image.
import java.io.*;
import java.net.URI;
import java.nio.*;
import java.nio.file.*;
import java.util.*;
import java.util.zip.*;
public class ArchiveReads {
    static final int SIZE = 20_000, DATA = 31, PACKED_SIZE = 20, STATED_SIZE = 24;
    interface Reader { byte[] read(InputStream in) throws IOException; }
    static byte[] into(InputStream in, int room, int offset, int length) throws IOException {
        byte[] bytes = new byte[room];
        in.readNBytes(bytes, offset, length);
        return bytes;
    }
    static final List<Reader> READERS = List.of(
        InputStream::readAllBytes, in -> in.readNBytes(SIZE), in -> in.readNBytes(SIZE - 1), in -> in.readNBytes(-1),
        in -> into(in, SIZE + 9, 3, SIZE + 2), in -> into(in, SIZE, 0, SIZE), in -> into(in, SIZE, 0, 100),
        in -> new byte[in.read(new byte[SIZE], 1, SIZE)], in -> new byte[in.read(null, 0, SIZE)],
        in -> { in.skip(5); return in.readAllBytes(); }, in -> { in.close(); return in.readAllBytes(); });

    static void readEachWay(String label, byte[] zip) throws IOException {
        Path path = Files.write(Files.createTempFile("reads", ".zip"), zip);
        try (ZipFile file = new ZipFile(path.toFile())) {
            for (Reader reader : READERS) {
                try (InputStream in = file.getInputStream(file.getEntry("a"))) {
                    byte[] bytes = reader.read(in);
                    System.out.println(label + ": " + bytes.length + " " + Arrays.hashCode(bytes) + ", then " + in.available() + " " + in.read());
                } catch (IOException | RuntimeException e) { System.out.println(label + ": " + e.getClass()); }
            }
        }
        Files.delete(path);
    }
    static byte[] changed(byte[] zip, int at, int by) {
        ByteBuffer copy = ByteBuffer.wrap(zip.clone()).order(ByteOrder.LITTLE_ENDIAN);
        return copy.putInt(at, copy.getInt(at) + by).array();
    }
    public static void main(String[] args) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(out)) {
            zip.putNextEntry(new ZipEntry("a"));
            Random random = new Random(1);
            for (int i = 0; i < SIZE; i++) zip.write(random.nextInt(9));
        }
        byte[] zip = out.toByteArray();
        int directory = new String(zip, "ISO-8859-1").lastIndexOf("PK\1\2");
        readEachWay("sound", zip);
        readEachWay("longer than stated", changed(zip, directory + STATED_SIZE, -7));
        readEachWay("shorter than stated", changed(zip, directory + STATED_SIZE, 7));
        readEachWay("cut short", changed(zip, directory + PACKED_SIZE, -50));
        readEachWay("bad block", changed(zip, DATA, 2));
        readEachWay("bad header", changed(zip, 0, 1));
        Path folder = FileSystems.getFileSystem(URI.create("jrt:/")).getPath("/modules/java.base/java/util/function");
        System.out.println(Files.list(folder).sorted().toList());
    }
}
