// Ciphers, digests and Base64 on seeded input, in pieces of all sizes. There is enough of it to have libcrypto
// loaded along the way.
import java.nio.ByteBuffer;
import java.security.*;
import java.util.*;
import java.util.zip.*;
import javax.crypto.*;
import javax.crypto.spec.*;

public class Ciphers {
    static final Random random = new Random(Long.getLong("seed", 1));
    static final int ROUNDS = 12 * Integer.getInteger("scale", 1);

    static byte[] bytes(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }

    // Works in place, or into an overlapping part of the same array, or into a new one.
    static byte[] inPieces(Cipher cipher, byte[] input) throws Exception {
        int shift = random.nextInt(3) * 7, made = 0;
        byte[] source = Arrays.copyOf(input, input.length + 64), target = random.nextBoolean() ? new byte[source.length] : source;
        if (target == source) return Arrays.copyOfRange(target, shift, shift + cipher.doFinal(source, 0, input.length, target, shift));
        for (int at = 0, size; at < input.length; at += size) {
            size = Math.min(input.length - at, random.nextInt(random.nextBoolean() ? 40 : 3000));
            made += cipher.update(source, at, size, target, made);
        }
        return Arrays.copyOf(target, made + cipher.doFinal(target, made));
    }

    static void check(String name) throws Exception {
        CRC32 sum = new CRC32();
        for (int round = 0; round < ROUNDS; round++) {
            boolean isAes = name.startsWith("AES");
            Key key = new SecretKeySpec(bytes(isAes ? 16 + 8 * random.nextInt(3) : 32), isAes ? "AES" : "ChaCha20");
            byte[] vector = bytes(isAes && !name.contains("GCM") ? 16 : 12), plain = bytes(random.nextInt(6000)), extra = bytes(round * 13);
            if (round % 3 == 0) Arrays.fill(vector, 6, vector.length, (byte) -1); // a counter that carries
            byte[] text = plain;
            for (int mode : new int[] {Cipher.ENCRYPT_MODE, Cipher.DECRYPT_MODE}) {
                Cipher cipher = Cipher.getInstance(name);
                cipher.init(mode, key, name.contains("ECB") ? null : name.contains("GCM") ? new GCMParameterSpec(128, vector) : new IvParameterSpec(vector));
                if (name.contains("GCM") || !isAes) cipher.updateAAD(extra);
                sum.update(text = inPieces(cipher, text));
            }
            if (!Arrays.equals(text, plain)) System.out.println("not the same");
        }
        System.out.println(name + " " + sum.getValue());
    }

    public static void main(String[] args) throws Exception {
        for (String mode : "CBC/PKCS5Padding GCM/NoPadding CTR/NoPadding ECB/PKCS5Padding CFB/NoPadding CBC/PKCS5Padding".split(" "))
            check("AES/" + mode);
        check("ChaCha20-Poly1305");
        for (String name : "MD5 SHA-1 SHA-224 SHA-256 SHA-384 SHA-512 SHA3-224 SHA3-512".split(" ")) {
            MessageDigest digest = MessageDigest.getInstance(name);
            for (int round = 0; round < ROUNDS; round++) digest.update(bytes(500), round % 9, random.nextInt(490));
            System.out.println(name + " " + Base64.getEncoder().encodeToString(digest.digest()));
        }
        CRC32C sum = new CRC32C();
        for (int round = 0; round < 10 * ROUNDS; round++) {
            byte[] text = (round % 3 == 0 ? Base64.getEncoder() : round % 3 == 1 ? Base64.getUrlEncoder() : Base64.getMimeEncoder()).encode(bytes(random.nextInt(200)));
            sum.update(ByteBuffer.allocateDirect(text.length).put(text).position(Math.min(text.length, round % 5)));
            if (round % 4 == 0 && text.length > 0) text[random.nextInt(text.length)] = (byte) random.nextInt();
            try {
                sum.update((round % 3 == 0 ? Base64.getDecoder() : round % 3 == 1 ? Base64.getUrlDecoder() : Base64.getMimeDecoder()).decode(text));
            } catch (IllegalArgumentException e) { sum.update(e.getMessage().getBytes()); }
        }
        System.out.println("Base64 " + sum.getValue());
    }
}
