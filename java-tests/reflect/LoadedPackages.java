// Checks that the packages of generated classes, such as a bootstrap proxy's, stay out of Package.getPackages.
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Objects;

public class LoadedPackages {
    public static void main(String[] args) {
        Object proxy = Proxy.newProxyInstance(null, new Class<?>[] {Runnable.class}, (self, method, given) -> null);
        System.out.println(proxy.getClass().getModule().isNamed());
        Package[] packages = Package.getPackages();
        System.out.println(Arrays.stream(packages).allMatch(Objects::nonNull));
        System.out.println(Arrays.stream(packages).anyMatch(each -> each.getName().equals("java.lang.reflect")));
        System.out.println(Arrays.stream(packages).anyMatch(each -> each.getName().equals("javax.crypto")));
        System.out.println(String.class.getPackage().isSealed());
    }
}
