public class Wide {
    public static void main(String[] args) {
        int small = 7;
        long big = 5_000_000_000L;
        long sum = big + small;
        double half = sum / 2.0;
        System.out.println(half);
    }
}
