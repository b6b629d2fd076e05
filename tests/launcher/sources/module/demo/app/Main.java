package demo.app;

public class Main {
    public static void main(String[] args) {
        Module module = Main.class.getModule();
        System.out.println(module + " " + words.Words.word() + " " + String.join(",", args));
        System.out.println(System.getProperty("jdk.module.main") + " " + System.getProperty("jdk.module.path"));
        System.out.println(ModuleLayer.boot().findModule("java.logging").map(module::canRead));
    }
}
