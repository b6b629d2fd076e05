// A security manager decides which packages a class may name, and the VM's own short cuts must not trouble it.
import java.security.Permission;
import java.util.*;

public class ForbiddenPackages {
    interface Use { Object run() throws Exception; }

    static class Heir extends java.util.zip.CRC32 {}
    static class Holder { public java.util.zip.Inflater field; }

    static void attempt(String what, Use use) {
        try {
            System.out.println(what + ": " + use.run());
        } catch (Throwable e) { System.out.println(what + ": " + e); }
    }

    public static void main(String[] args) {
        try {
            System.setSecurityManager(new SecurityManager() {
                @Override
                public void checkPackageAccess(String name) {
                    if (name.equals("java.util.zip")) throw new SecurityException(name);
                }
                @Override
                public void checkPermission(Permission permission) {}
                @Override
                public void checkPropertyAccess(String key) {
                    StackTraceElement[] stack = new Throwable().getStackTrace();
                    if (stack[2].getMethodName().equals("format")) throw new SecurityException(key);
                }
            });
        } catch (UnsupportedOperationException e) {
            System.out.println("this JDK has no security manager");
            return;
        }
        attempt("literal", () -> java.util.zip.Adler32.class);
        attempt("new", () -> new java.util.zip.ZipEntry("a"));
        attempt("array", () -> new java.util.zip.Deflater[1][1].length);
        attempt("forName", () -> Class.forName("java.util.zip.Checksum"));
        attempt("superclass", () -> new Heir().getValue());
        attempt("type of a field", () -> Holder.class.getFields().length);
        attempt("on behalf of the program", () -> java.lang.invoke.MethodType.fromMethodDescriptorString("()Ljava/util/zip/ZipFile;", ClassLoader.getSystemClassLoader()));
        attempt("another package", () -> new BitSet());
        attempt("format", () -> String.format(Locale.US, "%,d", 1234567));
    }
}
