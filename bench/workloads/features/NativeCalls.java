// Many short calls of the JDK's JNI libraries.
import java.io.File;
import java.util.zip.*;

public class NativeCalls {
    public static void main(String[] args) throws Throwable {
        int scale = args.length > 0 ? Integer.parseInt(args[0]) : 1;
        Adler32 adler = new Adler32();
        Inflater inflater = new Inflater();
        File folder = new File(System.getProperty("java.io.tmpdir"));
        byte[] bytes = {1, 2, 3, 4};
        long sum = 0;
        for (int i = 0; i < 600000 * scale; i++) {
            adler.update(i);
            adler.update(bytes);
            sum += inflater.getAdler();
            if (i % 50 == 0 && folder.isDirectory()) sum++;
        }
        System.out.println(sum + " " + adler.getValue());
    }
}
