import java.util.List;
import java.util.stream.Collectors;

/** Greets the people whom its arguments name. */
public class Greeter {
    /** Nobody needs an instance. */
    private Greeter() {}

    /**
     * Prints one greeting.
     *
     * @param args the names
     */
    public static void main(String[] args) {
        System.out.println("Hello, " + List.of(args).stream().map(String::trim).collect(Collectors.joining(" and ")));
    }
}
