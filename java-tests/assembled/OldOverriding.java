// Before Java 7 overriding was not transitive: a package-private method in between cuts the chain.
import java.io.*;
import java.lang.reflect.*;

public class OldOverriding {
    // A public class with a constructor, and a method m() that returns `result`.
    static byte[] classFile(int version, String name, String parent, int access, int result) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeInt(0xcafebabe);
        out.writeInt(version);
        out.writeShort(12);
        for (String text : new String[] {name, parent, "<init>", "()V", "m", "()I", "Code"}) {
            out.writeByte(1);
            out.writeUTF(text);
        }
        out.write(new byte[] {7, 0, 1, 7, 0, 2, 12, 0, 3, 0, 4, 10, 0, 9, 0, 10});
        for (int word : new int[] {0x21, 8, 9, 0, 0, 2}) out.writeShort(word);
        method(out, Modifier.PUBLIC, 3, new byte[] {0x2a, (byte) 0xb7, 0, 11, (byte) 0xb1});
        method(out, access, 5, new byte[] {0x10, (byte) result, (byte) 0xac});
        out.writeShort(0);
        return bytes.toByteArray();
    }

    static void method(DataOutputStream out, int access, int name, byte[] code) throws IOException {
        for (int word : new int[] {access, name, name + 1, 1, 7, 0, 12 + code.length, 1, 1, 0, code.length}) out.writeShort(word);
        out.write(code);
        out.writeInt(0);
    }

    static class Definer extends ClassLoader {
        Class<?> define(byte[] bytes) { return defineClass(null, bytes, 0, bytes.length); }
    }

    public static void main(String[] args) throws Exception {
        for (int version : new int[] {50, 51}) {
            Definer loader = new Definer();
            Class<?> top = loader.define(classFile(51, "p/Top", "java/lang/Object", Modifier.PUBLIC, 1));
            loader.define(classFile(51, "p/Middle", "p/Top", 0, 2));
            Class<?> bottom = loader.define(classFile(version, "q/Bottom", "p/Middle", Modifier.PUBLIC, 3));
            System.out.println(version + ": " + top.getMethod("m").invoke(bottom.getConstructor().newInstance()));
        }
    }
}
