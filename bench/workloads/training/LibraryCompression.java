// Compressors and decompressors by Apache Commons.
// jars: commons-compress.jar
import java.io.*;
import java.util.*;
import org.apache.commons.compress.compressors.CompressorStreamFactory;

public class LibraryCompression {
    public static void main(String[] args) throws Exception {
        StringBuilder text = new StringBuilder();
        new Random(1).ints(20000, 1, 60).forEach(i -> text.append(Integer.toString(i * i * i * i, 36)).append(' '));
        CompressorStreamFactory factory = new CompressorStreamFactory();
        for (String name : List.of("bzip2", "lz4-framed", "deflate")) {
            ByteArrayOutputStream packed = new ByteArrayOutputStream();
            try (OutputStream out = factory.createCompressorOutputStream(name, packed)) {
                out.write(text.substring(0, name.startsWith("lz4") ? 20000 : text.length()).getBytes());
            }
            byte[] bytes = packed.toByteArray();
            InputStream in = name.equals("deflate") ? factory.createCompressorInputStream("deflate64", new ByteArrayInputStream(bytes, 2, bytes.length))
                    : factory.createCompressorInputStream(name, new ByteArrayInputStream(bytes));
            System.out.println(name + " " + bytes.length + " " + Arrays.hashCode(in.readAllBytes()));
        }
    }
}
