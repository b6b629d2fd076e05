// Multiplication in the prime fields of the elliptic curves and of Poly1305. The JDK keeps an element as a
// long[] of signed limbs, the lowest first, and asks only that a result be right modulo the prime and that
// its limbs be small. No branch depends on an element, so the time taken tells nothing of a key.
#include "intrinsics/intrinsic.h"

enum { MOST_LIMBS = 19, MOST_TERMS = 4 };

// Modulo the prime, 2^power is the sum of the terms, each factor * 2^shift. Unused terms are zero.
typedef struct {
    int limb_bits, limb_count, power;
    struct {
        int factor, shift;
    } terms[MOST_TERMS];
} PrimeField;

// Each function is compiled anew for each field, so that all its indexes and shifts are constants.
#define FOR_EACH_FIELD static inline __attribute__((always_inline))
#define UNROLLED _Pragma("GCC unroll 40")

// Leaves each limb from `first` up to `end` at most half its range from zero, and adds the rest to the next.
FOR_EACH_FIELD void carry(const PrimeField *field, int64_t *limbs, int first, int end)
{
    int64_t radix = INT64_C(1) << field->limb_bits;
    UNROLLED for (int i = first; i < end; i++)
    {
        int64_t excess = (limbs[i] + radix / 2) >> field->limb_bits;
        limbs[i] -= excess * radix;
        limbs[i + 1] += excess;
    }
}

// Adds what a limb beyond the element's last is worth to lower ones. Each term straddles two of them.
FOR_EACH_FIELD void fold(const PrimeField *field, int64_t *limbs, int index)
{
    UNROLLED for (int i = 0; i < MOST_TERMS; i++)
    {
        int64_t value = limbs[index] * field->terms[i].factor;
        int position = index * field->limb_bits - field->power + field->terms[i].shift;
        int limb = position / field->limb_bits, shift = position % field->limb_bits;
        limbs[limb] += value * (INT64_C(1) << shift) & ((INT64_C(1) << field->limb_bits) - 1);
        limbs[limb + 1] += value >> (field->limb_bits - shift);
    }
}

FOR_EACH_FIELD bool multiply(const PrimeField *field, Ref first, Ref second, Ref result)
{
    int count = field->limb_count;
    if (array_length(first) < count || array_length(second) < count || array_length(result) < count)
        return false;
    const int64_t *a = ARRAY_ELEMENTS(int64_t, first), *b = ARRAY_ELEMENTS(int64_t, second);
    int64_t limbs[2 * MOST_LIMBS] = {0};
    UNROLLED for (int i = 0; i < count; i++)
    {
        UNROLLED for (int j = 0; j < count; j++) limbs[i + j] += a[i] * b[j];
    }
    carry(field, limbs, 0, 2 * count - 1);
    UNROLLED for (int i = 2 * count - 1; i >= count; i--) fold(field, limbs, i);
    // Folding has made the limbs a few bits too long. What the last one loses is folded once more.
    limbs[count] = 0;
    carry(field, limbs, count - 2, count);
    fold(field, limbs, count);
    carry(field, limbs, 0, count - 1);
    memcpy(ARRAY_ELEMENTS(int64_t, result), limbs, (size_t)count * sizeof(int64_t));
    return true;
}

#define PRIME_FIELD(name, ...)                                                                               \
    static bool multiply_##name(Ref first, Ref second, Ref result)                                           \
    {                                                                                                        \
        static const PrimeField field = {__VA_ARGS__};                                                       \
        return multiply(&field, first, second, result);                                                      \
    }                                                                                                        \
    INTRINSIC(product_##name)                                                                                \
    {                                                                                                        \
        return multiply_##name(args[1].ref, args[2].ref, args[3].ref);                                       \
    }                                                                                                        \
    INTRINSIC(square_##name)                                                                                 \
    {                                                                                                        \
        return multiply_##name(args[1].ref, args[1].ref, args[2].ref);                                       \
    }                                                                                                        \
    NATIVES(field_##name, "sun/security/util/math/intpoly/IntegerPolynomial" #name,                          \
            {"mult", "([J[J[J)V", .intrinsic = product_##name},                                              \
            {"square", "([J[J)V", .intrinsic = square_##name})

// The primes are those of FIPS 186, RFC 7748 and RFC 8439.
PRIME_FIELD(P256, 26, 10, 256, {{1, 224}, {-1, 192}, {-1, 96}, {1, 0}});
PRIME_FIELD(P384, 28, 14, 384, {{1, 128}, {1, 96}, {-1, 32}, {1, 0}});
PRIME_FIELD(P521, 28, 19, 521, {{1, 0}});
PRIME_FIELD(25519, 26, 10, 255, {{19, 0}});
PRIME_FIELD(448, 28, 16, 448, {{1, 224}, {1, 0}});
PRIME_FIELD(1305, 26, 5, 130, {{5, 0}});

// In JDK 25, an element of P-256 is five unsigned limbs in Montgomery's form: a product is also divided by
// 2^260, which takes only the adding of multiples of the prime that clear the low limbs.
INTRINSIC(montgomery_product)
{
    enum { COUNT = 5, BITS = 52 };
    static const uint64_t mask = (UINT64_C(1) << BITS) - 1;
    static const uint64_t prime[COUNT] = {0xfffffffffffff, 0xfffffffffff, 0, 0x1000000000, 0xffffffff0000};
    if (array_length(args[1].ref) < COUNT || array_length(args[2].ref) < COUNT ||
        array_length(args[3].ref) < COUNT)
        return false;
    const uint64_t *a = ARRAY_ELEMENTS(uint64_t, args[1].ref), *b = ARRAY_ELEMENTS(uint64_t, args[2].ref);
    __uint128_t columns[2 * COUNT] = {0};
    UNROLLED for (int i = 0; i < COUNT; i++)
    {
        UNROLLED for (int j = 0; j < COUNT; j++) columns[i + j] += (__uint128_t)a[i] * b[j];
        // The prime's lowest limb is -1 modulo 2^52, so a column is cleared by its own multiple.
        uint64_t multiple = (uint64_t)columns[i] & mask;
        UNROLLED for (int j = 0; j < COUNT; j++) columns[i + j] += (__uint128_t)multiple * prime[j];
        columns[i + 1] += columns[i] >> BITS;
    }
    // The prime is taken off once more, unless that would leave less than nothing.
    uint64_t sum[COUNT], less[COUNT];
    int64_t borrow = 0;
    UNROLLED for (int i = 0; i < COUNT; i++)
    {
        uint64_t kept = i < COUNT - 1 ? mask : UINT64_MAX;
        if (i > 0)
            columns[COUNT + i] += columns[COUNT + i - 1] >> BITS;
        sum[i] = (uint64_t)columns[COUNT + i] & kept;
        borrow = (int64_t)(sum[i] - prime[i]) + (borrow >> BITS);
        less[i] = (uint64_t)borrow & kept;
    }
    uint64_t is_negative = (uint64_t)(borrow >> 63);
    for (int i = 0; i < COUNT; i++)
        ARRAY_ELEMENTS(uint64_t, args[3].ref)[i] = (sum[i] & is_negative) | (less[i] & ~is_negative);
    return true;
}

NATIVES(montgomery, "sun/security/util/math/intpoly/MontgomeryIntegerPolynomialP256",
        {"mult", "([J[J[J)V", .intrinsic = montgomery_product});
