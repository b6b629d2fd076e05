import java.nio.file.Path;
import java.util.Random;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.store.MMapDirectory;

public class LuceneSearch {
    public static void main(String[] args) throws Exception {
        String[] words = "frames stacks running loaded classes threads collected objects linking methods".split(" ");
        Random random = new Random(1);
        try (var folder = new MMapDirectory(Path.of("index"))) {
            try (var writer = new IndexWriter(folder, new IndexWriterConfig(new EnglishAnalyzer()))) {
                for (int i = 0; i < 3000; i++) {
                    Document document = new Document();
                    String text = String.join(" ", random.ints(8, 0, words.length).mapToObj(n -> words[n]).toList());
                    document.add(new TextField("text", text, Field.Store.YES));
                    writer.addDocument(document);
                }
            }
            try (var reader = DirectoryReader.open(folder)) {
                var query = new QueryParser("text", new EnglishAnalyzer()).parse("\"run thread\" AND stak~ -object");
                for (ScoreDoc hit : new IndexSearcher(reader).search(query, 5).scoreDocs)
                    System.out.println(hit.score + " " + reader.document(hit.doc).get("text"));
            }
        }
    }
}
