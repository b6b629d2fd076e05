// Checks ciphers, MACs, key derivation, signatures and key agreement from the JDK's providers.
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.Signature;
import java.util.Arrays;
import java.util.HexFormat;
import javax.crypto.Cipher;
import javax.crypto.KeyAgreement;
import javax.crypto.Mac;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.PBEKeySpec;
import javax.crypto.spec.SecretKeySpec;

public class Cryptography {
    public static void main(String[] args) throws Exception {
        HexFormat hex = HexFormat.of();
        byte[] message = "a message of more than one block".getBytes();
        byte[] key = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA256")
                .generateSecret(new PBEKeySpec("secret".toCharArray(), new byte[8], 50, 256)).getEncoded();
        System.out.println(hex.formatHex(key));

        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"), new GCMParameterSpec(128, new byte[12]));
        byte[] sealed = cipher.doFinal(message);
        cipher.init(Cipher.DECRYPT_MODE, new SecretKeySpec(key, "AES"), new GCMParameterSpec(128, new byte[12]));
        System.out.println(hex.formatHex(sealed) + " " + new String(cipher.doFinal(sealed)));

        Mac mac = Mac.getInstance("HmacSHA512");
        mac.init(new SecretKeySpec(key, "HmacSHA512"));
        System.out.println(hex.formatHex(mac.doFinal(message)));

        KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
        generator.initialize(512, new SecureRandom());
        var pair = generator.generateKeyPair();
        Signature signature = Signature.getInstance("SHA256withRSA");
        signature.initSign(pair.getPrivate());
        signature.update(message);
        byte[] signed = signature.sign();
        signature.initVerify(pair.getPublic());
        signature.update(message);
        System.out.println(signature.verify(signed));

        generator = KeyPairGenerator.getInstance("X25519");
        var pairs = new java.security.KeyPair[] {generator.generateKeyPair(), generator.generateKeyPair()};
        byte[][] secrets = new byte[2][];
        for (int i = 0; i < 2; i++) {
            KeyAgreement agreement = KeyAgreement.getInstance("X25519");
            agreement.init(pairs[i].getPrivate());
            agreement.doPhase(pairs[1 - i].getPublic(), true);
            secrets[i] = agreement.generateSecret();
        }
        System.out.println(Arrays.equals(secrets[0], secrets[1]));
    }
}
