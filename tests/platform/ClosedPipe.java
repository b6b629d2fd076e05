import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;

// Prints until nobody reads, which must neither end the program nor go unnoticed.
public class ClosedPipe {
    public static void main(String[] args) {
        while (!System.out.checkError()) System.out.println("more");
        try {
            new FileOutputStream(FileDescriptor.out).write(1);
        } catch (IOException e) {
            System.err.println("survived: " + e.getMessage());
        }
    }
}
