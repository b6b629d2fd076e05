// Prints all that a program can see of the run that it is part of. Its last line says how the VM was started.
import java.io.*;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.*;
import java.security.SecureRandom;
import java.util.*;
import java.util.concurrent.ThreadLocalRandom;

public class Probe {
    static void show(String name, Object value) {
        System.out.println(name + "=" + value);
    }

    static int directMegabytes() {
        List<ByteBuffer> buffers = new ArrayList<>();
        try {
            while (buffers.size() < 3) buffers.add(ByteBuffer.allocateDirect(8 << 20));
        } catch (OutOfMemoryError expected) {
            // The limit is the heap's.
        }
        return buffers.size() * 8;
    }

    public static void main(String[] args) throws Exception {
        if (Arrays.asList(args).contains("random")) {
            show("random", new Random().nextLong());
            show("math", Math.random());
            show("local", ThreadLocalRandom.current().nextLong());
            show("splittable", new SplittableRandom().nextLong());
            show("secure", new SecureRandom().nextLong());
            show("uuid", UUID.randomUUID());
        } else {
            show("hash", new Object().hashCode());
            new TreeMap<>(System.getProperties()).forEach((key, value) -> show(key.toString(), value));
            show("arguments", Arrays.toString(args));
            show("variable", System.getenv("PROBED"));
            show("file", new File("f").getAbsolutePath());
            show("path", Path.of("f").toAbsolutePath());
            show("resource", ClassLoader.getSystemResource("Probe.class"));
            show("locale", Locale.getDefault() + String.format(" %.1f", 0.5));
            show("charset", Charset.defaultCharset() + " \u00e9\u20ac");
            show("open", Object.class.getModule().isOpen("java.lang", Probe.class.getModule()));
            show("zone", TimeZone.getDefault().getID());
            show("processors", Runtime.getRuntime().availableProcessors());
            show("heap", Runtime.getRuntime().maxMemory() >> 20);
            show("assertions", Probe.class.desiredAssertionStatus() + " " + HashMap.class.desiredAssertionStatus());
            show("threads", new TreeSet<>(Thread.getAllStackTraces().keySet().stream().map(Thread::getName).toList()));
            show("packages", Arrays.stream(Package.getPackages()).anyMatch(each -> each.getName().equals("java.math")));
            if (Arrays.asList(args).contains("direct")) show("direct", directMegabytes());
            if (Arrays.asList(args).contains("append")) show("position", new FileOutputStream(FileDescriptor.err).getChannel().position());
        }
        try (InputStream maps = new FileInputStream("/proc/self/maps")) {
            System.out.println(new String(maps.readAllBytes()).contains(".snapshot") ? "restored" : "booted");
        }
    }
}
