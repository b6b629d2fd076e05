// Sieves, trial division, modular arithmetic and digits.
public class Primes {
    static int sieve(int n) {
        boolean[] composite = new boolean[n + 1];
        int count = 0;
        for (int i = 2; i <= n; i++) {
            if (composite[i]) continue;
            count++;
            for (int k = i + i; k <= n; k += i) composite[k] = true;
        }
        return count;
    }

    static int bitSieve(int n) {
        long[] bits = new long[(n >> 6) + 1];
        for (int i = 3; i * i < n; i += 2)
            if ((bits[i >> 6] & (1L << i)) == 0)
                for (int j = i * i; j < n; j += 2 * i) bits[j >>> 6] |= 1L << (j & 63);
        int marked = 0;
        for (long word : bits) marked += Long.bitCount(word);
        return marked;
    }

    static boolean isPrime(int n) {
        if (n % 2 == 0) return n == 2;
        for (int d = 3; d * d <= n; d += 2) if (n % d == 0) return false;
        return true;
    }

    static long trialDivision(int limit) {
        long sum = 0;
        for (int n = 2; n < limit; ++n) if (isPrime(n)) sum += n;
        return sum;
    }

    static final long MOD = 1_000_000_007L;
    static long power(long base, long exponent) {
        long result = 1;
        while (exponent > 0) {
            if ((exponent & 1) == 1) result = result * base % MOD;
            base = base * base % MOD;
            exponent >>= 1;
        }
        return result;
    }

    static int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }
    static long modular(int n) {
        long total = 0;
        for (int i = 1; i <= n; i++) total = (total + power(i, MOD - 2) * gcd(i * 31, n - i)) % MOD;
        return total;
    }

    static int collatz(int limit) {
        int longest = 0;
        for (int start = 1; start < limit; start++) {
            int steps = 0;
            for (long n = start; n != 1; steps++) n = n % 2 == 0 ? n / 2 : 3 * n + 1;
            longest = Math.max(longest, steps);
        }
        return longest;
    }

    static int digits(int limit) {
        int found = 0;
        for (int i = 0; i < limit; i++) {
            int reversed = 0, sum = 0;
            for (int rest = i; rest > 0; rest /= 10) { reversed = reversed * 10 + rest % 10; sum += rest % 10; }
            if (reversed == i || sum == 30) found++;
        }
        return found;
    }

    public static void main(String[] args) {
        System.out.println(sieve(1500000));
        System.out.println(bitSieve(2000000));
        System.out.println(trialDivision(150000));
        System.out.println(modular(40000));
        System.out.println(collatz(25000));
        System.out.println(digits(200000));
    }
}
