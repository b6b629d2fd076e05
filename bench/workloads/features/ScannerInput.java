// Scanner on a large input of numbers and words.
import java.io.*;
import java.util.*;

public class ScannerInput {
    public static void main(String[] args) throws Throwable {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < 5000 * scale; i++) text.append(i * 7919 % 100003).append(" word").append(i % 10).append(" the rest\n");
        Scanner in = new Scanner(new ByteArrayInputStream(text.toString().getBytes()));
        long sum = 0;
        while (in.hasNextInt()) sum += in.nextInt() + in.next().length() + in.nextLine().length();
        System.out.println(sum);
    }
}
