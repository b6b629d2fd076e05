// Bytes and bits: Huffman coding and LZW over generated prose, each decoded again.
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.*;

public class Compression {
    record Node(int weight, int order, int symbol, Node left, Node right) implements Comparable<Node> {
        public int compareTo(Node other) {
            return weight != other.weight ? Integer.compare(weight, other.weight) : Integer.compare(order, other.order);
        }
    }

    static class BitWriter {
        final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int pending, count;

        void write(boolean bit) {
            pending = pending << 1 | (bit ? 1 : 0);
            if (++count % 8 == 0) bytes.write(pending);
        }
    }

    static void assignCodes(Node node, String code, String[] codes) {
        if (node.left() == null) {
            codes[node.symbol()] = code;
        } else {
            assignCodes(node.left(), code + '0', codes);
            assignCodes(node.right(), code + '1', codes);
        }
    }

    static int huffman(byte[] data) {
        int[] counts = new int[256];
        for (byte b : data) counts[b & 255]++;
        PriorityQueue<Node> queue = new PriorityQueue<>();
        for (int i = 0; i < 256; i++) if (counts[i] > 0) queue.add(new Node(counts[i], i, i, null, null));
        for (int order = 256; queue.size() > 1; order++) {
            Node a = queue.poll(), b = queue.poll();
            queue.add(new Node(a.weight() + b.weight(), order, -1, a, b));
        }
        String[] codes = new String[256];
        assignCodes(queue.peek(), "", codes);
        BitWriter out = new BitWriter();
        for (byte b : data) for (char c : codes[b & 255].toCharArray()) out.write(c == '1');
        while (out.count % 8 != 0) out.write(false);

        byte[] packed = out.bytes.toByteArray();
        byte[] unpacked = new byte[data.length];
        for (int i = 0, bit = 0; i < unpacked.length; i++) {
            Node node = queue.peek();
            for (; node.left() != null; bit++) node = (packed[bit >> 3] >> 7 - (bit & 7) & 1) == 0 ? node.left() : node.right();
            unpacked[i] = (byte) node.symbol();
        }
        if (!Arrays.equals(data, unpacked)) throw new AssertionError("Huffman");
        return packed.length;
    }

    static int lzw(String text) {
        Map<String, Integer> dictionary = new HashMap<>();
        List<String> phrases = new ArrayList<>();
        for (char c = 0; c < 128; c++) {
            dictionary.put(String.valueOf(c), (int) c);
            phrases.add(String.valueOf(c));
        }
        List<Integer> codes = new ArrayList<>();
        String phrase = "";
        for (char c : text.toCharArray()) {
            String longer = phrase + c;
            if (dictionary.putIfAbsent(longer, dictionary.size()) != null) {
                phrase = longer;
            } else {
                codes.add(dictionary.get(phrase));
                phrase = String.valueOf(c);
            }
        }
        codes.add(dictionary.get(phrase));

        StringBuilder decoded = new StringBuilder();
        String previous = null;
        for (int code : codes) {
            String entry = code < phrases.size() ? phrases.get(code) : previous + previous.charAt(0);
            if (previous != null) phrases.add(previous + entry.charAt(0));
            decoded.append(previous = entry);
        }
        if (!text.contentEquals(decoded)) throw new AssertionError("LZW");
        return codes.size();
    }

    public static void main(String[] args) {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        String[] words = "the a river stone quietly under over bridge carries light morning of and jumps vexed fox".split(" ");
        Random random = new Random(5);
        long bytes = 0, codes = 0;
        for (int page = 0; page < 5 * scale; page++) {
            StringJoiner text = new StringJoiner(" ");
            while (text.length() < 40000) text.add(words[Math.min(random.nextInt(16), random.nextInt(16))]);
            bytes += huffman(text.toString().getBytes(StandardCharsets.US_ASCII));
            codes += lzw(text.toString());
        }
        System.out.println(bytes + " bytes of Huffman code, " + codes + " LZW codes");
    }
}
