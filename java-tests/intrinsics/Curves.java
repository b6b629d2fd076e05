// Key agreement and signatures on each curve, from seeded keys: a wrong product anywhere changes every digit.
import java.security.*;
import java.security.spec.*;
import java.util.*;
import javax.crypto.KeyAgreement;

public class Curves {
    static KeyPair pair(String algorithm, AlgorithmParameterSpec curve, SecureRandom random) throws Exception {
        KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
        generator.initialize(curve, random);
        return generator.generateKeyPair();
    }

    public static void main(String[] args) throws Exception {
        SecureRandom random = SecureRandom.getInstance("SHA1PRNG");
        random.setSeed(Long.getLong("seed", 1));
        for (int round = 0; round < Integer.getInteger("scale", 1); round++) {
            for (String name : "secp256r1 secp384r1 secp521r1 X25519 X448".split(" ")) {
                boolean isNist = name.startsWith("sec");
                AlgorithmParameterSpec curve = isNist ? new ECGenParameterSpec(name) : new NamedParameterSpec(name);
                KeyAgreement agreement = KeyAgreement.getInstance(isNist ? "ECDH" : "XDH");
                KeyPair own = pair(isNist ? "EC" : "XDH", curve, random);
                agreement.init(own.getPrivate());
                agreement.doPhase(own.getPublic(), true);
                System.out.println(name + " " + Arrays.hashCode(agreement.generateSecret()));
            }
            Signature signature = Signature.getInstance("Ed25519");
            signature.initSign(pair("Ed25519", NamedParameterSpec.ED25519, random).getPrivate());
            System.out.println("Ed25519 " + Arrays.hashCode(signature.sign()));
        }
    }
}
