public class Same {
    public static void main(String[] args) {
        String first = "hi";
        String second = "hi";
        String copy = new String(first);
        boolean shared = first == second;
        boolean same = first == copy;
        boolean equal = first.equals(copy);
        Integer small = 127, alsoSmall = 127;
        Integer large = 128, alsoLarge = 128;
        System.out.println(shared + " " + same + " " + equal);
        System.out.println((small == alsoSmall) + " " + (large == alsoLarge));
    }
}
