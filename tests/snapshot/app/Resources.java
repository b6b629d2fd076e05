// Prints where the application loader finds each name. An argument that starts with + is added to its class path.
package app;

import java.lang.reflect.Method;
import java.util.Collections;

public class Resources {
    public static void main(String[] args) throws Exception {
        ClassLoader loader = ClassLoader.getSystemClassLoader();
        for (String name : args) {
            if (name.startsWith("+")) {
                Method append = loader.getClass().getDeclaredMethod("appendToClassPathForInstrumentation", String.class);
                append.setAccessible(true);
                append.invoke(loader, name.substring(1));
            } else {
                System.out.println(name + ": " + loader.getResource(name) + " " + Collections.list(loader.getResources(name)));
            }
        }
    }
}
