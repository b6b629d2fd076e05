// The remainder of two doubles, in one division.
#include "interp/arithmetic.h"

#include <string.h>

enum { FRACTION_BITS = 52, EXPONENT_OF_INFINITY = 0x7ff };

typedef struct {
    uint64_t significand; // wrong for zero and the subnormals
    int exponent;         // biased
} Parts;

static Parts parts_of(double value)
{
    const uint64_t implied_bit = UINT64_C(1) << FRACTION_BITS;
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return (Parts){(bits & (implied_bit - 1)) | implied_bit,
                   (int)(bits >> FRACTION_BITS) & EXPONENT_OF_INFINITY};
}

double double_remainder(double dividend, double divisor)
{
    if (fabs(dividend) < fabs(divisor))
        return dividend;
    Parts a = parts_of(dividend), b = parts_of(divisor);
    unsigned gap = (unsigned)(a.exponent - b.exponent);
    if (gap >= 64 || a.exponent == EXPONENT_OF_INFINITY || b.exponent <= FRACTION_BITS)
        return fmod(dividend, divisor);
    // The remainder is a whole number of units in the divisor's last place, so nothing here rounds.
    int64_t units = (int64_t)(((unsigned __int128)a.significand << gap) % b.significand);
    uint64_t unit_bits = (uint64_t)(b.exponent - FRACTION_BITS) << FRACTION_BITS;
    double unit = 0;
    memcpy(&unit, &unit_bits, sizeof unit);
    return copysign((double)units * unit, dividend);
}
