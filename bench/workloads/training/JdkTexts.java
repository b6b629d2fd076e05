// The JDK's charsets, collation, word breaks and tokenizers.
import java.io.*;
import java.nio.charset.Charset;
import java.text.*;
import java.util.*;

public class JdkTexts {
    public static void main(String[] args) throws Exception {
        Random random = new Random(1);
        String letters = "etaoinshrdlu  ,.12\u00e9\u00fc\u00c5\u03b1\u0416\u05d0\u3042\u4e2d";
        StringBuilder builder = new StringBuilder();
        random.ints(60000, 0, letters.length()).forEach(i -> builder.append(letters.charAt(i)));
        String text = builder.toString();
        long sum = Normalizer.normalize(Normalizer.normalize(text, Normalizer.Form.NFD), Normalizer.Form.NFC).length();
        for (String name : List.of("UTF-8", "UTF-16LE", "UTF-32", "Shift_JIS", "GB18030", "KOI8-R"))
            sum += new String(text.getBytes(name), Charset.forName(name)).toUpperCase().hashCode();
        String[] words = text.split(" ");
        Arrays.sort(words, Collator.getInstance(Locale.FRENCH));
        Arrays.sort(words, String.CASE_INSENSITIVE_ORDER);
        BreakIterator breaks = BreakIterator.getWordInstance(Locale.ROOT);
        for (breaks.setText(text); breaks.next() != BreakIterator.DONE;)
            sum += breaks.current();
        StreamTokenizer tokens = new StreamTokenizer(new StringReader(text));
        while (tokens.nextToken() != StreamTokenizer.TT_EOF)
            sum += tokens.ttype;
        for (String word : words) {
            sum += new Bidi(word, Bidi.DIRECTION_DEFAULT_LEFT_TO_RIGHT).getRunCount();
            sum += java.net.URLDecoder.decode(java.net.URLEncoder.encode(word, "UTF-8"), "UTF-8").codePoints().sum();
        }
        System.out.println(sum);
    }
}
