// Decimal forms of numbers, for string concatenation and the intrinsics.
#include "runtime/text/number_text.h"

#include <math.h>
#include <string.h>

#define TENS(t) t "0" t "1" t "2" t "3" t "4" t "5" t "6" t "7" t "8" t "9"
static const char digit_pairs[] =
    TENS("0") TENS("1") TENS("2") TENS("3") TENS("4") TENS("5") TENS("6") TENS("7") TENS("8") TENS("9");

static int write_unsigned(uint8_t *digits, uint64_t value)
{
    int length = 1;
    for (uint64_t power = 10; length < 19 && value >= power; power *= 10)
        length++;
    int position = length;
    for (; position >= 2; position -= 2, value /= 100)
        memcpy(digits + position - 2, digit_pairs + 2 * (value % 100), 2);
    if (position == 1)
        digits[0] = (uint8_t)('0' + value);
    return length;
}

int number_text_long(uint8_t digits[NUMBER_TEXT_SIZE], int64_t value)
{
    if (value >= 0)
        return write_unsigned(digits, (uint64_t)value);
    digits[0] = '-';
    return 1 + write_unsigned(digits + 1, -(uint64_t)value);
}

int number_text_bits(uint8_t digits[NUMBER_BITS_SIZE], uint64_t value, int bits_per_digit)
{
    int length = (63 - __builtin_clzll(value | 1)) / bits_per_digit + 1;
    for (int i = length - 1; i >= 0; i--, value >>= bits_per_digit)
        digits[i] = "0123456789abcdef"[value & ((1U << bits_per_digit) - 1)];
    return length;
}

// Steele and White's free format: digits are made until what is left lies within half a unit in the last
// place. The fraction is exact in fixed point, with room above it for one digit.
static int write_shortest(uint8_t *digits, double value, int precision, double limit)
{
    enum { POINT = 64 };
    double magnitude = fabs(value);
    if (magnitude != 0 && !(magnitude >= 1e-3 && magnitude < limit))
        return 0;
    int length = 0;
    if (signbit(value))
        digits[length++] = '-';
    uint64_t whole = (uint64_t)magnitude;
    length += write_unsigned(digits + length, whole);
    digits[length++] = '.';

    int exponent;
    (void)frexp(magnitude, &exponent);
    const unsigned __int128 one = (unsigned __int128)1 << POINT;
    unsigned __int128 margin = one >> (precision + 1 - exponent);
    uint64_t rest = (uint64_t)((magnitude - (double)whole) * 0x1p64);
    for (;;) {
        unsigned __int128 scaled = (unsigned __int128)rest * 10;
        int digit = (int)(scaled >> POINT);
        rest = (uint64_t)scaled;
        margin *= 10;
        int can_stay = rest < margin;
        int can_rise = rest + margin > one;
        if (can_stay && can_rise && rest == one / 2)
            return 0;
        digit += can_rise && (!can_stay || rest > one / 2);
        digits[length++] = (uint8_t)('0' + digit);
        if (can_stay || can_rise)
            return length;
    }
}

int number_text_double(uint8_t digits[NUMBER_TEXT_SIZE], double value)
{
    return write_shortest(digits, value, 53, 1e7);
}

int number_text_float(uint8_t digits[NUMBER_TEXT_SIZE], float value)
{
    return write_shortest(digits, value, 24, 1e7);
}

int number_text_plain(uint8_t digits[NUMBER_TEXT_SIZE], double value)
{
    return write_shortest(digits, value, 53, 1e15);
}
