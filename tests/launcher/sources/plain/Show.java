import java.util.Arrays;

/** Prints its arguments, then does what they ask. */
public class Show {
    public static void main(String[] args) throws Exception {
        System.out.println(Arrays.toString(args));
        for (String argument : args) {
            String[] words = argument.split(":", 2);
            switch (words[0]) {
                case "property" -> System.out.println(System.getProperty(words[1]));
                case "exit" -> System.exit(Integer.parseInt(words[1]));
                case "throw" -> throw new IllegalStateException(words[1]);
                case "copy" -> System.in.transferTo(System.out);
                case "codes" -> System.out.println(Arrays.toString(words[1].chars().toArray()));
                case "accents" -> System.out.println("caf\u00e9 \u20ac \ud83d\ude00");
                case "asserts" -> System.out.println(Class.forName(words[1]).desiredAssertionStatus());
                case "class" -> describe(Class.forName(words[1]));
                case "greet" -> System.out.println(Class.forName("greet.Greeter").getMethod("greeting").invoke(null));
                case "open" -> System.out.println(String.class.getDeclaredField("value").trySetAccessible());
                case "exported" -> System.out.println(Object.class.getModule().isExported(words[1], Show.class.getModule()));
                case "native" -> System.loadLibrary("net");
                case "module" -> System.out.println(ModuleLayer.boot().findModule(words[1]).isPresent());
                case "heap" -> System.out.println(Runtime.getRuntime().maxMemory() <= Long.parseLong(words[1]) << 20);
                case "depth" -> System.out.println(descend(Integer.parseInt(words[1])));
                case "input" -> System.out.println(java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments());
                default -> { }
            }
        }
    }

    static int descend(int depth) {
        return depth == 0 ? 0 : 1 + descend(depth - 1);
    }

    static void describe(Class<?> type) {
        var source = type.getProtectionDomain().getCodeSource();
        System.out.println(source == null ? "boot" : source.getLocation());
        System.out.println(type.getSigners() == null ? "unsigned" : "signed");
        System.out.println(type.getPackage().getImplementationVersion());
    }
}
