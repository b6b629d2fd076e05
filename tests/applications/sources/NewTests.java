import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

public class NewTests {
    @ParameterizedTest @CsvSource({"1, 1", "3, 9", "4, 15"})
    void squares(int n, long square) { assertEquals(square, n * n); }

    @Test void writes(@TempDir Path folder) throws Exception { assertEquals(1, Files.size(Files.writeString(folder.resolve("a"), "a"))); }

    @Nested class Inner {
        @Test void refuses() { assertThrows(NumberFormatException.class, () -> Integer.parseInt("x")); }
    }
}
