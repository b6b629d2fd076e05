// Java's arithmetic, where it is not simply C's (JVMS 2.8, 6.5). The build has -fwrapv, so that signed
// addition, subtraction and multiplication already wrap as Java's do.
#pragma once

#include "util/basics.h"

#include <math.h>

// The divisor is not 0. Dividing the most negative number by -1 overflows, which would make the processor
// trap.
static inline int32_t int_divide(int32_t a, int32_t b)
{
    return b == -1 ? -a : a / b;
}

static inline int32_t int_remainder(int32_t a, int32_t b)
{
    return b == -1 ? 0 : a % b;
}

static inline int64_t long_divide(int64_t a, int64_t b)
{
    return b == -1 ? -a : a / b;
}

static inline int64_t long_remainder(int64_t a, int64_t b)
{
    return b == -1 ? 0 : a % b;
}

// As fmod, which before glibc 2.38 takes a step for each bit of the quotient. The result is exact, so it
// serves floats too.
double double_remainder(double dividend, double divisor);

// These round toward zero. NaN gives 0, and a value out of range the nearest limit, where C promises nothing.
// Every float is a double, so they serve floats too.
static inline int32_t double_to_int(double value)
{
    return LIKELY(fabs(value) < 0x1p31) ? (int32_t)value : value > 0 ? INT32_MAX : value < 0 ? INT32_MIN : 0;
}

static inline int64_t double_to_long(double value)
{
    return LIKELY(fabs(value) < 0x1p63) ? (int64_t)value : value > 0 ? INT64_MAX : value < 0 ? INT64_MIN : 0;
}

// These give -1, 0 or 1 as `a` is less than, equal to or greater than `b`.
static inline int32_t long_compare(int64_t a, int64_t b)
{
    return (a > b) - (a < b);
}

static inline int32_t double_compare(double a, double b, int32_t result_for_nan)
{
    return a < b ? -1 : a > b ? 1 : a == b ? 0 : result_for_nan;
}

// What ireturn makes of an int, in a method whose return type has this descriptor letter.
static inline int32_t int_narrow(int32_t value, char type)
{
    if (type == 'I')
        return value;
    return type == 'Z'   ? value & 1
           : type == 'B' ? (int8_t)value
           : type == 'C' ? (uint16_t)value
                         : (int16_t)value;
}
