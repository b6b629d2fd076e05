import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.jna.Callback;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.appender.ConsoleAppender;
import org.apache.logging.log4j.core.layout.PatternLayout;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.mockito.Mockito;

// JNA, Jackson, Log4j, Bouncy Castle and Mockito.
public class Libraries {
    public interface Order extends Callback { int compare(Pointer a, Pointer b); }
    public interface C extends Library { void qsort(int[] base, long count, long size, Order order); }
    public record Book(String title, List<Integer> years) {}
    public static class Shop { public int price(String item) { return 1; } }

    public static void main(String[] args) throws Exception {
        int[] numbers = {3, 1, 2};
        Native.load("c", C.class).qsort(numbers, numbers.length, 4, (a, b) -> a.getInt(0) - b.getInt(0));
        System.out.println(Arrays.toString(numbers));

        ObjectMapper mapper = new ObjectMapper();
        System.out.println(mapper.readValue(mapper.writeValueAsString(new Book("Frames", List.of(1999))), Book.class));

        var logger = (org.apache.logging.log4j.core.Logger) LogManager.getLogger();
        var appender = ConsoleAppender.createDefaultAppenderForLayout(PatternLayout.newBuilder().withPattern("%l %m%n").build());
        appender.start();
        logger.addAppender(appender);
        logger.setAdditive(false);
        logger.error("from {}", logger.getName());

        System.out.println(Arrays.toString(MessageDigest.getInstance("Whirlpool", new BouncyCastleProvider()).digest()));

        Shop shop = Mockito.mock(Shop.class);
        Mockito.when(shop.price("tea")).thenReturn(5);
        System.out.println(shop.price("tea") + " " + shop.price("milk"));
    }
}
