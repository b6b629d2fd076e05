import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import java.util.StringJoiner;

/** Mockito's inline mocks attach an agent to their own VM, and retransform final classes, the JDK's too. */
public class Mocks {
    public static void main(String[] args) {
        Clock real = new Clock();
        long sum = 0;
        for (int i = 0; i < 100_000; i++)
            sum += real.hour();
        Clock clock = mock(Clock.class);
        when(clock.hour()).thenReturn(12);
        System.out.println(sum + " " + clock.hour() + " " + real.hour());
        verify(clock).hour();

        StringJoiner joiner = mock(StringJoiner.class);
        when(joiner.length()).thenReturn(99);
        System.out.println(joiner.length() + " " + new StringJoiner("").add("four").length());
    }
}

final class Clock {
    int hour() { return 1; }
}
