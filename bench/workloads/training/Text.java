// Scanning, searching, counting and building strings.
import java.util.*;

public class Text {
    static final String TEXT = "The quick brown fox, aged 12, jumps over the lazy dog; Otto sees 300 more balloons.\n".repeat(8000);
    static int classify() {
        int vowels = 0, digits = 0, capitals = 0, lines = 0;
        for (int i = 0; i < TEXT.length(); i++) {
            char c = TEXT.charAt(i);
            if (c >= '0' && c <= '9') digits++;
            else if (Character.isUpperCase(c)) capitals++;
            else switch (c) { case 'a', 'e', 'i', 'o', 'u' -> vowels++; case '\n' -> lines++; default -> { } }
        }
        return vowels + 3 * digits + 5 * capitals + lines;
    }

    static int search(String word) {
        char[] text = TEXT.toCharArray(), pattern = word.toCharArray();
        int[] fallback = new int[pattern.length + 1];
        int found = 0;
        for (int i = 0, matched = 0; i < text.length; i++) {
            while (matched > 0 && text[i] != pattern[matched]) matched = fallback[matched];
            if (text[i] == pattern[matched] && ++matched == pattern.length) { found++; matched = 0; }
        }
        for (int i = 0; i + word.length() <= TEXT.length(); i++) {
            int j = 0;
            while (j < word.length() && TEXT.charAt(i + j) == word.charAt(j)) j++;
            if (j == word.length()) found++;
        }
        return found;
    }

    static boolean isPalindrome(String s) {
        for (int i = 0, j = s.length() - 1; i < j; i++, j--) if (s.charAt(i) != s.charAt(j)) return false;
        return true;
    }

    static int wordCounts() {
        Map<String, Integer> counts = new HashMap<>();
        for (StringTokenizer words = new StringTokenizer(TEXT, " ,;.\n"); words.hasMoreTokens(); ) {
            String word = words.nextToken().toLowerCase();
            counts.put(word, counts.getOrDefault(word, 0) + (isPalindrome(word) ? 2 : 1));
        }
        return counts.hashCode();
    }

    static int cipher() {
        StringBuilder out = new StringBuilder();
        int[] frequency = new int[26];
        for (char c : TEXT.toCharArray()) {
            if (Character.isLetter(c)) frequency[Character.toLowerCase(c) - 'a']++;
            out.append(c >= 'a' && c <= 'z' ? (char) ((c - 'a' + 13) % 26 + 'a') : c);
        }
        return out.reverse().toString().hashCode() + frequency[4];
    }

    static int runLengths() {
        byte[] in = TEXT.getBytes(), out = new byte[in.length * 2];
        int size = 0;
        for (int i = 0, run; i < in.length; i += run) {
            for (run = 1; i + run < in.length && in[i + run] == in[i]; ) run++;
            out[size++] = (byte) run;
            out[size++] = in[i];
        }
        return size;
    }

    static long fields(int rows) {
        long sum = 0;
        for (int row = 0; row < rows; row++) {
            String[] parts = (row + ", item" + row % 50 + "," + row * 3).split(",");
            if (parts[1].trim().startsWith("item1") || parts[1].equals(" item2")) sum += Integer.parseInt(parts[2]) + parts[1].substring(2).length();
        }
        return sum;
    }

    public static void main(String[] args) {
        System.out.println(classify());
        System.out.println(search("the lazy"));
        System.out.println(wordCounts());
        System.out.println(cipher());
        System.out.println(runLengths());
        System.out.println(fields(25000));
    }
}
