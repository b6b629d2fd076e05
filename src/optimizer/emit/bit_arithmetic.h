// Arithmetic that only operations have: what C lacks of the library methods that they stand for.
#pragma once

#include "interp/arithmetic.h"

static inline int64_t multiply_high(int64_t a, int64_t b)
{
    return (int64_t)((__int128)a * b >> 64);
}

// In line, because without a processor flag the builtin is a call.
static inline int32_t count_bits(uint64_t bits)
{
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return (int32_t)(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}
