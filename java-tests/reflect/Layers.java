// Checks modules that are defined at run time: what they export, open and read, and what the VM refuses to define.
import java.lang.invoke.MethodHandles;
import java.lang.module.*;
import java.lang.reflect.Proxy;
import java.util.*;
import java.util.concurrent.Callable;

public class Layers {
    public interface Greeter { String greet(); }

    static ModuleLayer.Controller define(ClassLoader loader, ModuleDescriptor descriptor) {
        ModuleReference reference = new ModuleReference(descriptor, null) {
            public ModuleReader open() { throw new UnsupportedOperationException(); }
        };
        ModuleFinder finder = new ModuleFinder() {
            public Optional<ModuleReference> find(String name) { return Optional.of(reference).filter(r -> name.equals(descriptor.name())); }
            public Set<ModuleReference> findAll() { return Set.of(reference); }
        };
        Configuration graph = ModuleLayer.boot().configuration().resolve(finder, ModuleFinder.of(), Set.of(descriptor.name()));
        return ModuleLayer.defineModules(graph, List.of(ModuleLayer.boot()), name -> loader);
    }

    static ModuleDescriptor module(String name, String pack) {
        return ModuleDescriptor.newModule(name).version("1.2").packages(Set.of(pack)).build();
    }

    static void show(Callable<Object> action) {
        try {
            System.out.println(action.call());
        } catch (Exception e) {
            System.out.println(e.toString().replaceAll("@\\w+", "@"));
        }
    }

    public static void main(String[] args) {
        ClassLoader loader = new ClassLoader("plugins", Layers.class.getClassLoader()) {};
        var controller = define(loader, module("first", "first.api"));
        Module first = controller.layer().findModule("first").orElseThrow();
        Module own = Layers.class.getModule();
        System.out.println(first.isExported("first.api", own) + " " + first.canRead(own));
        controller.addOpens(first, "first.api", own).addReads(first, own);
        System.out.println(first.isOpen("first.api", own) + " " + first.canRead(own));

        show(() -> define(loader, module("first", "first.other")));
        show(() -> define(loader, module("second", "first.api")));
        show(() -> define(loader, module("third", "java.third")));
        define(loader, java.lang.module.ModuleDescriptor.newModule("bare").build());
        show(() -> define(loader, java.lang.module.ModuleDescriptor.newModule("bare").build()));

        Greeter proxy = (Greeter) Proxy.newProxyInstance(loader, new Class<?>[] {Greeter.class}, (self, method, given) -> "hello");
        System.out.println(proxy.greet() + " " + proxy.getClass().getModule().getLayer());
        show(() -> MethodHandles.privateLookupIn(Greeter.class, MethodHandles.lookup()).lookupModes());
    }
}
