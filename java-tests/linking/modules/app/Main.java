// Checks that a class is accessible only from a module that reads its module, and only if its package is exported.
package app;

import java.io.*;
import java.lang.module.*;
import java.lang.reflect.InvocationTargetException;
import java.util.*;

public class Main {
    static class Loader extends ClassLoader {
        Loader() { super(null); }
        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            try (InputStream in = getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) { throw new ClassNotFoundException(name, e); }
        }
    }

    static ModuleFinder finder(ModuleDescriptor... descriptors) {
        Map<String, ModuleReference> modules = new HashMap<>();
        for (ModuleDescriptor descriptor : descriptors) {
            modules.put(descriptor.name(), new ModuleReference(descriptor, null) {
                public ModuleReader open() { throw new UnsupportedOperationException(); }
            });
        }
        return new ModuleFinder() {
            public Optional<ModuleReference> find(String name) { return Optional.ofNullable(modules.get(name)); }
            public Set<ModuleReference> findAll() { return new HashSet<>(modules.values()); }
        };
    }

    static void attempt(boolean reads, boolean exportsAll) throws Exception {
        ModuleFinder finder = finder(
            ModuleDescriptor.newModule("library").exports("library.open").packages(Set.of("library.closed")).build(),
            ModuleDescriptor.newModule("client").exports("client").build());
        Configuration modules = ModuleLayer.boot().configuration().resolve(finder, ModuleFinder.of(), Set.of("library", "client"));
        Loader loader = new Loader();
        ModuleLayer.Controller controller = ModuleLayer.defineModules(modules, List.of(ModuleLayer.boot()), name -> loader);
        Module library = controller.layer().findModule("library").get();
        Class<?> client = loader.loadClass("client.Client");
        if (reads) controller.addReads(client.getModule(), library);
        if (exportsAll) controller.addExports(library, "library.closed", client.getModule());

        System.out.println(client.getModule() + ", reads " + reads + ", all exported " + exportsAll);
        for (String use : List.of("exported", "concealed", "concealedArray")) {
            try {
                System.out.println("  " + use + ": " + client.getMethod(use).invoke(null));
            } catch (InvocationTargetException e) { System.out.println("  " + use + ": " + e.getCause().getClass().getName()); }
        }
    }

    public static void main(String[] args) throws Exception {
        for (int i = 0; i < 4; i++) attempt(i % 2 == 1, i >= 2);
    }
}
