// Ciphers and digests by Bouncy Castle.
// jars: bcprov.jar
import java.security.MessageDigest;
import java.util.*;
import org.bouncycastle.crypto.BlockCipher;
import org.bouncycastle.crypto.engines.*;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.jce.provider.BouncyCastleProvider;

public class LibraryCiphers {
    public static void main(String[] args) throws Exception {
        byte[] data = new byte[1 << 17];
        for (BlockCipher cipher : List.of(new AESEngine(), new TwofishEngine(), new SerpentEngine(), new CamelliaEngine(), new XTEAEngine(), new IDEAEngine())) {
            cipher.init(true, new KeyParameter(Arrays.copyOf(data, 16)));
            for (int at = 0; at < data.length; at += cipher.getBlockSize())
                cipher.processBlock(data, at, data, at);
        }
        BouncyCastleProvider provider = new BouncyCastleProvider();
        for (String name : List.of("MD5", "SHA-1", "SHA-256", "SHA-512", "SHA3-256", "BLAKE2B-256", "Tiger", "Whirlpool"))
            System.out.println(name + " " + Arrays.hashCode(MessageDigest.getInstance(name, provider).digest(data)));
    }
}
