public class Hello {
    public static void main(String[] args) {
        System.out.println("hello " + String.join(",", args));
        if (args.length > 1)
            throw new IllegalStateException(args[1]);
    }
}
