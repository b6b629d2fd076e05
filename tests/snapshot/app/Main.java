// Prints where its classes came from, and what their packages say.
package app;

import java.security.ProtectionDomain;
import java.util.function.Supplier;

public class Main {
    static void describe(Class<?> type) {
        ProtectionDomain domain = type.getProtectionDomain();
        System.out.println(type.getName() + " by " + type.getClassLoader().getName() + " from " + domain.getCodeSource().getLocation());
        System.out.println("  signed " + (type.getSigners() != null) + ", own domain " + (domain.getClassLoader() == type.getClassLoader()));
        Package pack = type.getClassLoader().getDefinedPackage(type.getPackageName());
        System.out.println("  " + pack + ", version " + pack.getImplementationVersion() + ", sealed " + pack.isSealed());
        System.out.println("  " + type.getResource(type.getSimpleName() + ".class"));
    }

    public static void main(String[] args) throws Exception {
        describe(Main.class);
        describe(java.sql.Date.class);
        Supplier<String> lambda = () -> "";
        System.out.println(lambda.getClass().getProtectionDomain() == Main.class.getProtectionDomain());
        for (String name : args) {
            try {
                // The first way passes the VM by.
                Class<?> type = name.endsWith("Second") ? Main.class.getClassLoader().loadClass(name) : Class.forName(name);
                describe(type);
                System.out.println("  shared domain " + (type.getProtectionDomain() == Main.class.getProtectionDomain()));
            } catch (ClassNotFoundException | SecurityException e) {
                System.out.println(e);
            }
        }
    }
}
