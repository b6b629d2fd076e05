import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.invoke.MethodType;
import java.lang.module.ModuleFinder;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

// Prints the native methods of java.base that no line of stdin accounts for. A line is a JNI symbol,
// Class.method(descriptor), Class.method* or Class.*.
public class AllNatives {
    static String mangle(String name) {
        return name.replace("_", "_1").replace(";", "_2").replace("[", "_3").replace("$", "_00024").replace('/', '_');
    }

    static boolean isKnown(Set<String> known, String owner, String name, String descriptor) {
        String symbol = "Java_" + mangle(owner) + "_" + mangle(name);
        String arguments = mangle(descriptor.substring(1, descriptor.indexOf(')')));
        return List.of(symbol, symbol + "__" + arguments, owner + "." + name + descriptor, owner + "." + name + "*",
                owner + ".*").stream().anyMatch(known::contains);
    }

    public static void main(String[] args) throws Exception {
        Set<String> known = new BufferedReader(new InputStreamReader(System.in)).lines().collect(Collectors.toSet());
        int natives = 0;
        int unbound = 0;
        for (String file : ModuleFinder.ofSystem().find("java.base").orElseThrow().open().list().toList()) {
            if (!file.endsWith(".class") || file.equals("module-info.class")) continue;
            String owner = file.substring(0, file.length() - ".class".length());
            for (Method method : Class.forName(owner.replace('/', '.'), false, null).getDeclaredMethods()) {
                if (!Modifier.isNative(method.getModifiers())) continue;
                natives++;
                String descriptor = MethodType.methodType(method.getReturnType(), method.getParameterTypes()).descriptorString();
                if (!isKnown(known, owner, method.getName(), descriptor)) {
                    System.out.println("unbound: " + owner + "." + method.getName() + descriptor);
                    unbound++;
                }
            }
        }
        System.out.println(natives + " native methods, " + unbound + " unbound");
        System.exit(natives > 500 && unbound == 0 ? 0 : 1);
    }
}
