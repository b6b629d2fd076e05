import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Damages class files at random, has the VM load and link each, and prints its verdict. Two VMs that agree print the same.
 * Arguments: SEED COUNT FOLDER..., where each folder is the root of some classes. With -Dsave=FOLDER it also keeps the mutants, and
 * prints the errors' messages.
 */
public class Mutants {
    /** Offsets in a class file. */
    record Span(int start, int end) {}

    record Original(Path root, String name, byte[] bytes, int poolEnd, boolean fitsOldVersions, List<Span> code, List<Span> bodies) {}

    public static void main(String[] args) throws IOException {
        List<Original> originals = new ArrayList<>();
        for (String root : Arrays.copyOfRange(args, 2, args.length)) {
            try (Stream<Path> files = Files.walk(Path.of(root))) {
                for (Path file : files.filter(f -> f.toString().endsWith(".class")).sorted().toList())
                    originals.add(read(Path.of(root), file));
            }
        }
        originals.removeIf(original -> original.code.isEmpty());
        Random random = new Random(Long.parseLong(args[0]));
        String save = System.getProperty("save");
        for (int number = 0; number < Integer.parseInt(args[1]); number++) {
            Original original = originals.get(random.nextInt(originals.size()));
            byte[] mutant = mutate(original, random);
            Throwable error = link(original, mutant);
            String verdict = error == null ? "accepted" : error.getClass().getSimpleName();
            if (save != null) {
                Files.write(Path.of(save, number + ".class"), mutant);
                verdict += error == null ? "" : " " + String.valueOf(error.getMessage()).replaceAll("[^ -~]+", "|");
            }
            System.out.println(number + " " + original.root.resolve(original.name + ".class") + " " + original.name + " " + verdict);
        }
    }

    static byte[] mutate(Original original, Random random) {
        byte[] bytes = original.bytes.clone();
        // Versions 49 and 50 bring in type inference, and the fallback to it.
        if (original.fitsOldVersions && bytes[7] > 50 && random.nextBoolean())
            bytes[7] = (byte) (random.nextInt(4) == 0 ? 50 : 49);
        int method = random.nextInt(original.code.size());
        Span span = switch (random.nextInt(10)) {
            case 0 -> new Span(0, bytes.length);
            case 1, 2 -> new Span(original.poolEnd, bytes.length);
            case 3, 4 -> original.bodies.get(method);
            default -> original.code.get(method);
        };
        int at = span.start + random.nextInt(span.end - span.start);
        // Near by, since java takes a class's methods in no fixed order, and reports the first that is faulty.
        int other = Math.max(span.start, Math.min(span.end - 1, at - 12 + random.nextInt(25)));
        switch (random.nextInt(8)) {
            case 0 -> bytes[at] = (byte) random.nextInt(256);
            case 1 -> bytes[at] = (byte) random.nextInt(202); // an opcode
            case 2 -> bytes[at] ^= (byte) (1 << random.nextInt(8));
            case 3 -> bytes[at]++;
            case 4 -> bytes[at]--;
            case 5 -> bytes[at] = 0;
            case 6 -> bytes[at] = bytes[other];
            default -> {
                bytes[at] = original.bytes[other];
                bytes[other] = original.bytes[at];
            }
        }
        return bytes;
    }

    /** Returns the error, or null. None of the mutant's code runs. */
    static Throwable link(Original original, byte[] mutant) {
        ClassLoader loader = new ClassLoader(ClassLoader.getPlatformClassLoader()) {
            @Override
            protected Class<?> findClass(String name) throws ClassNotFoundException {
                String path = name.replace('.', '/');
                try {
                    byte[] bytes = path.equals(original.name) ? mutant : Files.readAllBytes(original.root.resolve(path + ".class"));
                    return defineClass(name, bytes, 0, bytes.length);
                } catch (IOException | IllegalArgumentException absent) {
                    throw new ClassNotFoundException(name);
                }
            }
        };
        try {
            loader.loadClass(original.name.replace('/', '.')).getFields(); // reflection links, and does not initialise
            return null;
        } catch (LinkageError | ClassNotFoundException error) {
            return error;
        }
    }

    /** Finds where the pool ends and where each method's code is. */
    static Original read(Path root, Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        ByteBuffer in = ByteBuffer.wrap(bytes).position(8);
        int codeName = 0;
        boolean fitsOldVersions = true;
        for (int index = 1, count = in.getChar(); index < count; index++) {
            int tag = in.get();
            int size = switch (tag) {
                case 1 -> in.getChar();
                case 5, 6 -> 8;
                case 15 -> 3;
                case 7, 8, 16, 19, 20 -> 2;
                default -> 4;
            };
            if (tag == 1 && size == 4 && new String(bytes, in.position(), size).equals("Code"))
                codeName = index;
            index += tag == 5 || tag == 6 ? 1 : 0;
            fitsOldVersions &= tag < 15;
            skip(in, size);
        }
        int poolEnd = in.position();
        skip(in, 6);
        skip(in, 2 * in.getChar());
        List<Span> code = new ArrayList<>();
        List<Span> bodies = new ArrayList<>();
        for (int table = 0; table < 2; table++) { // the fields, then the methods
            for (int members = in.getChar(); members > 0; members--) {
                skip(in, 6);
                for (int attributes = in.getChar(); attributes > 0; attributes--) {
                    int name = in.getChar();
                    int length = in.getInt();
                    int start = in.position();
                    if (name == codeName) {
                        bodies.add(new Span(start, start + length));
                        code.add(new Span(start + 8, start + 8 + in.getInt(start + 4)));
                    }
                    skip(in, length);
                }
            }
        }
        String name = root.relativize(file).toString().replaceFirst("\\.class$", "");
        return new Original(root, name, bytes, poolEnd, fitsOldVersions, code, bodies);
    }

    static void skip(ByteBuffer in, int count) {
        in.position(in.position() + count);
    }
}
