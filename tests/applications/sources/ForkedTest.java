import static org.junit.Assert.assertEquals;

import org.junit.Test;

/** A build tool runs this in a VM of its own, which must come from the home that the tool was given. */
public class ForkedTest {
    @Test
    public void staysInItsHome() {
        String home = System.getenv("EXPECTED_HOME");
        assertEquals(home, System.getProperty("java.home"));
        assertEquals(home.endsWith("/home"), System.getProperty("java.vm.name").equals("minijvm"));
    }
}
