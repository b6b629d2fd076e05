// In JDK 25 the initialisers behind these depend on each other, and work in only one order.
import java.lang.constant.*;

public class PrimitiveDescriptions {
    public static void main(String[] args) {
        Runnable first = () -> {};
        first.run();
        System.out.println(ClassDesc.ofDescriptor("J").displayName());
        System.out.println(ConstantDescs.CD_long.equals(ClassDesc.ofDescriptor("J")));
    }
}
