import com.sun.management.GarbageCollectionNotificationInfo;
import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.tools.attach.VirtualMachine;
import java.io.DataInputStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.lang.management.ThreadMXBean;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import javax.management.Notification;
import javax.management.NotificationEmitter;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/** What run.sh looks into, and looks with. The first argument says which part. */
public class Watched {
    record Marker(int number, String text) {}

    static final List<Object> kept = new ArrayList<>();

    static void connect(String url) throws Exception {
        try (var connector = JMXConnectorFactory.connect(new JMXServiceURL(url))) {
            var runtime = new ObjectName("java.lang:type=Runtime");
            System.out.println("connected to " + connector.getMBeanServerConnection().getAttribute(runtime, "VmName"));
        }
    }

    static void beans() throws Exception {
        var diagnostic = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
        for (String flag : List.of("UseCompressedOops", "ObjectAlignmentInBytes", "MaxDirectMemorySize"))
            System.out.println(flag + " " + diagnostic.getVMOption(flag).getValue());
        Object dump = ManagementFactory.getPlatformMBeanServer().invoke(
                new ObjectName("com.sun.management:type=DiagnosticCommand"), "threadPrint", new Object[] {null},
                new String[] {String[].class.getName()});
        System.out.println("dump has main: " + ((String) dump).contains("at Watched.main"));

        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        threads.setThreadContentionMonitoringEnabled(true);
        Thread waiter = new Thread(() -> {
            synchronized (kept) {
                try {
                    kept.wait();
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
            }
        }, "waiter");
        waiter.start();
        while (waiter.getState() != Thread.State.WAITING) Thread.sleep(1);
        synchronized (kept) {
            Thread.sleep(60);
            System.out.println("owner " + threads.getThreadInfo(waiter.getId()).getLockOwnerName());
            if (Runtime.version().feature() >= 21) dumpThreads(diagnostic);
            kept.notify();
            Thread.sleep(60);
            ThreadInfo info = threads.getThreadInfo(waiter.getId());
            System.out.println("timed " + (info.getWaitedTime() >= 50) + " " + (info.getBlockedTime() >= 50));
        }
    }

    static void notifications() throws Exception {
        BlockingQueue<Notification> collections = new LinkedBlockingQueue<>(), thresholds = new LinkedBlockingQueue<>();
        for (var collector : ManagementFactory.getGarbageCollectorMXBeans())
            ((NotificationEmitter) collector).addNotificationListener((event, unused) -> collections.add(event), null, null);
        ((NotificationEmitter) ManagementFactory.getMemoryMXBean())
                .addNotificationListener((event, unused) -> thresholds.add(event), null, null);
        var pool = ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(each -> each.isUsageThresholdSupported() && each.isCollectionUsageThresholdSupported())
                .findFirst().get();
        pool.setCollectionUsageThreshold(1);
        System.gc();
        GarbageCollectionNotificationInfo info;
        do info = GarbageCollectionNotificationInfo.from((CompositeData) collections.take().getUserData());
        while (!info.getGcAction().contains("major"));
        System.out.println(info.getGcCause() + " " + (info.getGcInfo().getMemoryUsageAfterGc().get(pool.getName()).getUsed() > 0));
        System.out.println(thresholds.take().getType());
        pool.setCollectionUsageThreshold(0);
        pool.setUsageThreshold(pool.getUsage().getUsed() + 30_000_000);
        kept.add(new byte[40_000_000]);
        System.gc();
        System.out.println(thresholds.take().getType() + " " + pool.getUsageThresholdCount());
    }

    static void dumpThreads(HotSpotDiagnosticMXBean diagnostic) throws Exception {
        Class<?> format = Class.forName(HotSpotDiagnosticMXBean.class.getName() + "$ThreadDumpFormat");
        Path path = Files.createTempDirectory(Path.of(".").toAbsolutePath(), "dump").resolve("threads.json");
        HotSpotDiagnosticMXBean.class.getMethod("dumpThreads", String.class, format)
                .invoke(diagnostic, path.toString(), format.getField("JSON").get(null));
        for (String word : List.of("\"waiter\"", "waitingOn", "monitorsOwned", "Watched.beans"))
            System.out.println(word + " " + Files.readString(path).contains(word));
    }

    /** Walks every record of a heap dump, and adds up the numbers of the Markers in it. */
    static void readDump(Path path) throws Exception {
        ByteBuffer file = ByteBuffer.wrap(Files.readAllBytes(path)).position(31);
        int[] sizes = {0, 0, 8, 0, 1, 2, 4, 8, 1, 2, 4, 8};
        long markerName = 0, markerClass = 0, sum = 0;
        Set<Long> objects = new HashSet<>(List.of(0L)), referenced = new HashSet<>();
        while (file.hasRemaining()) {
            int tag = file.get(), length = (int) file.getLong();
            ByteBuffer in = file.slice(file.position(), length);
            file.position(file.position() + length);
            if (tag == 1 && new String(file.array(), in.arrayOffset() + 8, length - 8).equals("Watched$Marker"))
                markerName = in.getLong();
            if (tag == 2 && in.getLong(16) == markerName) markerClass = in.getLong(4);
            while (tag == 0x1c && in.hasRemaining()) {
                int kind = in.get();
                (kind >= 0x20 ? objects : referenced).add(in.getLong());
                int skipped = switch (kind) {
                    case 5 -> 0;
                    case 1, 3, 8 -> 8;
                    case 0x20 -> {
                        in.position(in.position() + 58);
                        for (int left = in.getShort(); left > 0; left--)
                            in.position(in.position() + 9 + sizes[in.get(in.position() + 8)]);
                        yield 9 * in.getShort();
                    }
                    case 0x21 -> {
                        in.getInt();
                        if (in.getLong() == markerClass) sum += in.getInt(in.position() + 4);
                        yield in.getInt();
                    }
                    case 0x22 -> {
                        for (int left = (int) in.getLong() + 1; left > 0; left--) referenced.add(in.getLong());
                        yield 0;
                    }
                    case 0x23 -> (int) in.getLong() * sizes[in.get()];
                    default -> throw new AssertionError("entry of kind " + kind);
                };
                in.position(in.position() + skipped);
            }
        }
        System.out.println("markers add up to " + sum + ", whole: " + objects.containsAll(referenced));
    }

    public static void main(String[] args) throws Exception {
        for (int i = 1; i <= 1000; i++) kept.add(new Marker(i, "marker"));
        switch (args[0]) {
            case "wait" -> {
                System.out.println("ready");
                new DataInputStream(System.in).readAllBytes();
            }
            case "fill" -> {
                while (true) kept.add(new long[10000]);
            }
            case "agent" -> {
                VirtualMachine target = VirtualMachine.attach(args[1]);
                System.out.println("colour " + target.getSystemProperties().get("colour"));
                connect(target.startLocalManagementAgent());
            }
            case "own-agent" -> connect(VirtualMachine.attach(String.valueOf(ProcessHandle.current().pid()))
                    .getAgentProperties().getProperty("com.sun.management.jmxremote.localConnectorAddress"));
            case "beans" -> {
                beans();
                notifications();
            }
            default -> readDump(Path.of(args[0]));
        }
    }
}
