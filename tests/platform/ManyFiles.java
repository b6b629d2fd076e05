import java.io.FileInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

// Opens more files than the soft limit allows, and says how many processors it has.
public class ManyFiles {
    public static void main(String[] args) throws IOException {
        List<FileInputStream> files = new ArrayList<>();
        while (files.size() < 300) files.add(new FileInputStream("/dev/null"));
        System.out.println(files.size() + " files, " + Runtime.getRuntime().availableProcessors() + " processors");
    }
}
