import static org.junit.Assert.assertEquals;

import org.junit.Test;

public class OldTests {
    @Test public void passes() { assertEquals(4, 2 + 2); }
    @Test public void fails() { assertEquals("four", "five"); }
    @Test(expected = ArithmeticException.class) public void throwsAsExpected() { int zero = 0; assertEquals(0, 1 / zero); }
    @Test(timeout = 100) public void timesOut() throws InterruptedException { Thread.sleep(100_000); }
}
