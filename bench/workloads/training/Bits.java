// Checksums, hashes, generators and encodings, on bytes, ints and longs.
public class Bits {
    static final byte[] DATA = new byte[1 << 20];
    static { for (int i = 0; i < DATA.length; i++) DATA[i] = (byte) (i * i >> 3); }
    static int checksums() {
        int[] table = new int[256];
        for (int n = 0; n < 256; n++) {
            int c = n;
            for (int k = 0; k < 8; k++) c = (c & 1) != 0 ? 0xedb88320 ^ (c >>> 1) : c >>> 1;
            table[n] = c;
        }
        int crc = -1, a = 1, b = 0;
        for (int i = 0; i < DATA.length; i++) crc = table[(crc ^ DATA[i]) & 0xff] ^ (crc >>> 8);
        for (byte next : DATA) { a = (a + (next & 0xff)) % 65521; b = (b + a) % 65521; }
        return ~crc ^ (b << 16 | a);
    }

    static long hashes() {
        long wide = 0xcbf29ce484222325L;
        int plain = 0, mixed = 7;
        for (byte b : DATA) { wide ^= b & 0xff; wide *= 0x100000001b3L; }
        for (int i = 0; i < DATA.length; i++) plain = 31 * plain + DATA[i];
        for (int i = 0; i + 3 < DATA.length; i += 4) {
            int word = (DATA[i] & 0xff) | (DATA[i + 1] & 0xff) << 8 | (DATA[i + 2] & 0xff) << 16 | DATA[i + 3] << 24;
            mixed = Integer.rotateLeft(mixed ^ word * 0xcc9e2d51, 13) * 5 + 0xe6546b64;
        }
        return wide + plain + mixed;
    }

    static long shifted = 88172645463325252L;
    static long xorshift() { shifted ^= shifted << 13; shifted ^= shifted >>> 7; shifted ^= shifted << 17; return shifted; }
    static class Congruential {
        private long state = 42;
        int below(int bound) { state = state * 6364136223846793005L + 1442695040888963407L; return (int) ((state >>> 33) % bound); }
    }

    static long generators(int count) {
        Congruential random = new Congruential();
        long sum = 0;
        int small = 1;
        for (int i = 0; i < count; i++) {
            small ^= small << 13; small ^= small >>> 17; small ^= small << 5;
            sum += (xorshift() & 1023) + random.below(100) + (small & 15);
        }
        return sum;
    }

    static int rotate(int x, int n) { return x >>> n | x << 32 - n; }
    static int rounds(int blocks) {
        int[] w = new int[64];
        int a = 1, b = 2, c = 3, d = 4;
        for (int block = 0; block < blocks; block++) {
            w[block & 15] += a;
            for (int t = 16; t < 64; t++) w[t] = w[t - 16] + (rotate(w[t - 15], 7) ^ w[t - 15] >>> 3) + w[t - 7];
            for (int t = 0; t < 64; t++) {
                int next = d + (rotate(a, 6) ^ rotate(a, 11)) + (a & b | ~a & c) + w[t];
                d = c; c = b; b = a; a = next;
            }
        }
        return a;
    }

    static int base64() {
        char[] letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".toCharArray(), out = new char[DATA.length * 2];
        int length = 0;
        for (int i = 0; i < DATA.length - 2; ) {
            int group = (DATA[i++] & 255) << 16 | (DATA[i++] & 255) << 8 | DATA[i++] & 255;
            for (int shift = 18; shift >= 0; shift -= 6) out[length++] = letters[group >> shift & 63];
        }
        return new String(out, 0, length).hashCode();
    }

    static int bitboards(int count) {
        int score = 0;
        while (count-- > 0)
            for (long rest = xorshift() & xorshift(); rest != 0; rest &= rest - 1)
                score += Long.numberOfTrailingZeros(rest) + (((rest & -rest) << 8 & rest) != 0 ? 1 : 0);
        return score;
    }

    public static void main(String[] args) {
        System.out.println(checksums());
        System.out.println(hashes());
        System.out.println(generators(1000000));
        System.out.println(rounds(12000));
        System.out.println(base64());
        System.out.println(bitboards(100000));
    }
}
