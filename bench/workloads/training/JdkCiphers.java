// The JDK's ciphers and digests that have no intrinsic.
import java.security.MessageDigest;
import java.util.*;
import javax.crypto.*;
import javax.crypto.spec.SecretKeySpec;

public class JdkCiphers {
    public static void main(String[] args) throws Exception {
        byte[] data = new byte[1 << 17];
        new Random(1).nextBytes(data);
        for (String name : List.of("DES", "DESede", "Blowfish", "RC2", "ARCFOUR")) {
            Cipher cipher = Cipher.getInstance(name);
            SecretKey key = new SecretKeySpec(data, 0, name.equals("DES") ? 8 : 24, name);
            cipher.init(Cipher.ENCRYPT_MODE, key);
            byte[] secret = cipher.doFinal(data);
            cipher.init(Cipher.DECRYPT_MODE, key);
            System.out.println(name + " " + Arrays.hashCode(cipher.doFinal(secret)));
        }
        System.out.println(Arrays.hashCode(MessageDigest.getInstance("MD2").digest(data)));
    }
}
