// The permutations behind SHA-3 and ChaCha20. The JDK keeps their states itself, and libcrypto offers them
// only within whole digests and ciphers.
#include "intrinsics/intrinsic.h"

#include <endian.h>

#define ROTATE(word, count) ((word) << (count) | (word) >> (-(count) & (8 * sizeof(word) - 1)))
#define UNROLLED _Pragma("GCC unroll 25")

// One round of Keccak-f[1600], all but its last step (FIPS 202, 3.2). Lane (x, y) is at x + 5y.
static inline void keccak_round(uint64_t *lanes)
{
    uint64_t parities[5], moved[25];
    UNROLLED for (int x = 0; x < 5; x++) parities[x] =
        lanes[x] ^ lanes[x + 5] ^ lanes[x + 10] ^ lanes[x + 15] ^ lanes[x + 20];
    UNROLLED for (int i = 0; i < 25; i++) // theta
        lanes[i] ^= parities[(i + 4) % 5] ^ ROTATE(parities[(i + 1) % 5], 1);
    moved[0] = lanes[0];
    UNROLLED for (int t = 0, x = 1, y = 0; t < 24; t++)
    { // rho and pi
        int next_y = (2 * x + 3 * y) % 5;
        moved[y + 5 * next_y] = ROTATE(lanes[x + 5 * y], (t + 1) * (t + 2) / 2 % 64);
        x = y;
        y = next_y;
    }
    UNROLLED for (int i = 0; i < 25; i++) // chi
        lanes[i] = moved[i] ^ (~moved[i / 5 * 5 + (i + 1) % 5] & moved[i / 5 * 5 + (i + 2) % 5]);
}

// The array is 25 longs, or their bytes.
static bool permute_lanes(Ref state)
{
    uint64_t lanes[25];
    if (state == 0 || (size_t)array_length(state) << object_class(state)->shape.element_shift != sizeof lanes)
        return false;
    memcpy(lanes, ARRAY_ELEMENTS(uint64_t, state), sizeof lanes);
    unsigned shift_register = 1; // which gives the bits of the rounds' constants
    for (int round = 0; round < 24; round++) {
        keccak_round(lanes);
        UNROLLED for (int j = 0; j < 7; j++)
        { // iota
            lanes[0] ^= (uint64_t)(shift_register & 1) << ((1 << j) - 1);
            shift_register = shift_register << 1 ^ (shift_register >> 7) * 0x171;
        }
    }
    memcpy(ARRAY_ELEMENTS(uint64_t, state), lanes, sizeof lanes);
    return true;
}

INTRINSIC(keccak)
{
    return permute_lanes(args[0].ref);
}

// Early updates of JDK 17 keep the state as bytes, each lane's lowest first.
LAYOUT(sha3, "sun/security/provider/SHA3", "[B", state);

INTRINSIC(keccak_of_bytes)
{
    return BYTE_ORDER == LITTLE_ENDIAN && sha3_known() &&
           permute_lanes(object_get_ref(args[0].ref, sha3.state));
}

NATIVES(sha3, "sun/security/provider/SHA3", {"keccak", "([J)V", .intrinsic = keccak},
        {"keccak", "()V", .intrinsic = keccak_of_bytes});

enum { CHACHA_WORDS = 16, CHACHA_COUNTER = 12 };

// RFC 8439, 2.1.
static inline void quarter_round(uint32_t *words, int a, int b, int c, int d)
{
    static const int rotations[] = {16, 12, 8, 7};
    UNROLLED for (int half = 0; half < 4; half += 2)
    {
        words[a] += words[b];
        words[d] = ROTATE(words[d] ^ words[a], rotations[half]);
        words[c] += words[d];
        words[b] = ROTATE(words[b] ^ words[c], rotations[half + 1]);
    }
}

// RFC 8439, 2.3: writes one block of the key stream.
static bool chacha_block(Ref state, uint32_t counter, Ref result)
{
    uint32_t first[CHACHA_WORDS], words[CHACHA_WORDS];
    if (array_length(state) != CHACHA_WORDS || !array_has_range(result, 0, sizeof words))
        return false;
    memcpy(first, ARRAY_ELEMENTS(uint32_t, state), sizeof first);
    first[CHACHA_COUNTER] = counter;
    memcpy(words, first, sizeof words);
    for (int round = 0; round < 10; round++) {
        UNROLLED for (int i = 0; i < 4; i++) quarter_round(words, i, 4 + i, 8 + i, 12 + i);
        UNROLLED for (int i = 0; i < 4; i++)
            quarter_round(words, i, 4 + (i + 1) % 4, 8 + (i + 2) % 4, 12 + (i + 3) % 4);
    }
    for (int i = 0; i < CHACHA_WORDS; i++)
        ARRAY_ELEMENTS(uint32_t, result)[i] = htole32(words[i] + first[i]);
    return true;
}

// JDK 17: (int[] state, long counter, byte[] result)
INTRINSIC(chacha_at_counter)
{
    return chacha_block(args[0].ref, (uint32_t)args[1].j, args[3].ref);
}

// Later: (int[] state, byte[] result), which gives the number of bytes.
INTRINSIC(chacha)
{
    return array_length(args[0].ref) == CHACHA_WORDS &&
           chacha_block(args[0].ref, ARRAY_ELEMENTS(uint32_t, args[0].ref)[CHACHA_COUNTER], args[1].ref) &&
           give_int(args, CHACHA_WORDS * sizeof(uint32_t));
}

NATIVES(chacha, "com/sun/crypto/provider/ChaCha20Cipher",
        {"chaCha20Block", "([IJ[B)V", .intrinsic = chacha_at_counter},
        {"implChaCha20Block", "([I[B)I", .intrinsic = chacha});
