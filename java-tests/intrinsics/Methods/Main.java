// Checks the intrinsics, family by family.
public class Main {
    public static void main(String[] args) throws Exception {
        ArrayMethods.run();
        BigIntegerMethods.run();
        BuilderMethods.run();
        NumberMethods.run();
        StringMethods.run();
        Formats.run();
    }
}
