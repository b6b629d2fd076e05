// Checks readLine at every kind of line end and buffer boundary, mixed with read, mark and reset.
import java.io.*;
import java.util.Random;

public class ReadLines {
    public static void main(String[] args) throws IOException {
        Random random = new Random(3);
        for (int size = 1; size < 40; size += 3) {
            StringBuilder text = new StringBuilder();
            for (int i = 0; i < 150; i++) text.append("\n\r\n\tab c\u00e9\u20acdefg".charAt(random.nextInt(size % 2 == 0 ? 14 : 8)));
            StringBuilder seen = new StringBuilder();
            BufferedReader in = new BufferedReader(new StringReader(text.toString()), size);
            for (String line; (line = in.readLine()) != null; seen.append('|')) {
                line.chars().forEach(seen::append);
                if (random.nextInt(4) == 0) seen.append(in.read());
                if (random.nextInt(4) == 0) {
                    in.mark(1000);
                    seen.append(line.equals(in.readLine()));
                    in.reset();
                }
            }
            System.out.println(seen);
        }
        BufferedReader closed = new BufferedReader(new StringReader("a\nb\n"));
        System.out.println(closed.readLine());
        closed.close();
        try {
            closed.readLine();
        } catch (IOException e) {
            System.out.println(e);
        }
    }
}
