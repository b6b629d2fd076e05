// A pool of threads and blocking queues: renders marked-up pages to HTML, indexes their words and searches them.
import java.util.*;
import java.util.concurrent.*;

public class PagePipeline {
    record Page(int number, String html, Set<String> words) {}

    static String inline(String text) {
        StringBuilder out = new StringBuilder();
        boolean bold = false;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '<' -> out.append("&lt;");
                case '&' -> out.append("&amp;");
                case '*' -> out.append((bold = !bold) ? "<b>" : "</b>");
                default -> out.append(c);
            }
        }
        return out.toString();
    }

    static Page render(int number, String source) {
        StringBuffer html = new StringBuffer();
        source.lines().filter(line -> !line.isBlank()).forEach(line -> {
            String tag = line.startsWith("# ") ? "h1" : line.startsWith("- ") ? "li" : "p";
            html.append('<').append(tag).append('>').append(inline(line.substring(2).strip())).append("</" + tag + ">\n");
        });
        Set<String> words = new HashSet<>();
        for (StringTokenizer tokens = new StringTokenizer(source, " \n*#-<&"); tokens.hasMoreTokens(); )
            words.add(tokens.nextToken().toLowerCase(Locale.ROOT));
        return new Page(number, html.toString(), words);
    }

    static String invent(Random random) {
        String[] starts = {"# ", "- ", "  ", "  "}, marks = {" ", " ", " ", " *", "* ", " < ", " & "};
        StringBuilder source = new StringBuilder();
        for (int line = 0; line < 20; line++) {
            source.append(starts[random.nextInt(starts.length)]);
            for (int word = 0; word < 8; word++) source.append("Term").append(random.nextInt(900)).append(marks[random.nextInt(marks.length)]);
            source.append('\n');
        }
        return source.toString();
    }

    public static void main(String[] args) throws Exception {
        int pages = 330 * (args.length > 0 ? Integer.parseInt(args[0]) : 1);
        BlockingQueue<Page> finished = new ArrayBlockingQueue<>(16);
        ExecutorService pool = Executors.newFixedThreadPool(2);
        for (int i = 0; i < pages; i++) {
            int number = i;
            pool.submit(() -> {
                finished.put(render(number, invent(new Random(number))));
                return null;
            });
        }
        Map<String, BitSet> index = new HashMap<>();
        long checksum = 0;
        for (int i = 0; i < pages; i++) {
            Page page = finished.take();
            checksum += page.html().hashCode();
            for (String word : page.words()) index.computeIfAbsent(word, w -> new BitSet()).set(page.number());
        }
        pool.shutdown();
        int matches = 0;
        for (int term = 1; term < 900; term++) {
            BitSet both = (BitSet) index.get("term" + term).clone();
            both.and(index.get("term" + term / 2));
            matches += both.cardinality();
        }
        System.out.println(index.size() + " words, " + matches + " matches, checksum " + checksum);
    }
}
