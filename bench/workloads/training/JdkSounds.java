// The JDK's converters of sample rates and encodings.
import java.io.ByteArrayInputStream;
import java.util.*;
import javax.sound.sampled.*;

public class JdkSounds {
    public static void main(String[] args) throws Exception {
        byte[] samples = new byte[1 << 18];
        new Random(1).nextBytes(samples);
        AudioFormat source = new AudioFormat(44100, 16, 2, true, false);
        for (AudioFormat target : List.of(new AudioFormat(32000, 24, 1, true, true), new AudioFormat(48000, 8, 2, false, false),
                new AudioFormat(AudioFormat.Encoding.ULAW, 44100, 8, 2, 2, 44100, false),
                new AudioFormat(AudioFormat.Encoding.ALAW, 44100, 8, 2, 2, 44100, false))) {
            AudioInputStream in = new AudioInputStream(new ByteArrayInputStream(samples), source, samples.length / 4);
            System.out.println(Arrays.hashCode(AudioSystem.getAudioInputStream(target, in).readAllBytes()));
        }
    }
}
