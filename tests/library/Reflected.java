/** Leans on overrides that are required, and so must run in a watched method too. */
public class Reflected {
    public Reflected() {}

    public static int twice(int x) {
        return 2 * x;
    }

    public static void main(String[] args) throws Exception {
        System.out.println(Reflected.class.getMethod("twice", int.class).invoke(null, 21));
        System.out.println(Reflected.class.getConstructor().newInstance().getClass());
        long bits = 0;
        for (int i = 1; i <= 2000; i++) bits = 31 * bits + Double.doubleToLongBits(Math.tan(i) + Math.exp(i / 100.0));
        System.out.println(bits);
    }
}
