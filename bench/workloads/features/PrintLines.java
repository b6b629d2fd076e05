// Prints many short lines; a scale of 25 makes a million.
public class PrintLines {
    public static void main(String[] args) throws Throwable {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        for (int i = 0; i < 20000 * scale; i++) {
            System.out.println(i);
            System.out.println("line " + i);
        }
    }
}
