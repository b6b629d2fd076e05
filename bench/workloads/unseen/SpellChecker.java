// Tries, sets and substrings: completes prefixes, suggests corrections and groups anagrams.
import java.util.*;

public class SpellChecker {
    static class Trie {
        final Map<Character, Trie> children = new TreeMap<>();
        boolean isWord;

        Trie descend(String prefix) {
            Trie node = this;
            for (int i = 0; i < prefix.length(); i++) node = node.children.computeIfAbsent(prefix.charAt(i), c -> new Trie());
            return node;
        }

        void collect(StringBuilder prefix, List<String> found) {
            if (isWord) found.add(prefix.toString());
            for (Map.Entry<Character, Trie> child : children.entrySet()) {
                if (found.size() >= 10) return;
                child.getValue().collect(prefix.append(child.getKey()), found);
                prefix.setLength(prefix.length() - 1);
            }
        }
    }

    static Set<String> edits(String word) {
        Set<String> edits = new HashSet<>();
        for (int i = 0; i < word.length(); i++) {
            String head = word.substring(0, i), tail = word.substring(i + 1);
            edits.add(head + tail);
            if (!tail.isEmpty()) edits.add(head + tail.charAt(0) + word.charAt(i) + tail.substring(1));
            for (char c = 'a'; c <= 'z'; c++) {
                edits.add(head + c + tail);
                edits.add(head + c + word.substring(i));
            }
        }
        return edits;
    }

    public static void main(String[] args) {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        String[] syllables = "ka lo mi ne ru sta tion ver an el ing pro de con ter is".split(" ");
        Random random = new Random(17);
        Map<String, Integer> frequency = new HashMap<>();
        for (int i = 0; i < 15000; i++) {
            String word = "";
            for (int n = 2 + random.nextInt(3); n > 0; n--) word += syllables[random.nextInt(syllables.length)];
            frequency.merge(word, 1, Integer::sum);
        }
        List<String> words = new ArrayList<>(frequency.keySet());
        Collections.sort(words);
        Trie trie = new Trie();
        Map<String, List<String>> anagrams = new HashMap<>();
        for (String word : words) {
            trie.descend(word).isWord = true;
            char[] letters = word.toCharArray();
            Arrays.sort(letters);
            anagrams.computeIfAbsent(new String(letters), k -> new ArrayList<>()).add(word);
        }

        int restored = 0, completions = 0;
        for (int i = 0; i < 400 * scale; i++) {
            String word = words.get(random.nextInt(words.size()));
            StringBuilder typed = new StringBuilder(word.toUpperCase(Locale.ROOT));
            typed.setCharAt(random.nextInt(word.length()), (char) ('A' + random.nextInt(26)));
            Optional<String> best = edits(typed.toString().toLowerCase(Locale.ROOT)).stream().filter(frequency::containsKey)
                    .max(Comparator.<String, Integer>comparing(frequency::get).thenComparing(Comparator.naturalOrder()));
            if (best.orElse("").equals(word)) restored++;
            List<String> found = new ArrayList<>();
            trie.descend(word.substring(0, 3)).collect(new StringBuilder(word.substring(0, 3)), found);
            completions += found.size();
        }
        System.out.println(words.size() + " words in " + anagrams.size() + " anagram groups");
        System.out.println(restored + " restored, " + completions + " completions");
    }
}
