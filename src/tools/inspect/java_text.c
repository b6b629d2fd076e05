// JDK 17 writes nearly, but not always, the fewest digits that tell a number from its neighbours, and --list
// must agree with it. printf gives exact decimal expansions, so the choice is made by comparing text.
#include "tools/inspect/java_text.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

enum { EXPANSION_SIZE = 1500, FIRST_PLAIN_EXPONENT = -3, LAST_PLAIN_EXPONENT = 6 };

typedef struct {
    uint64_t digits;
    int exponent; // of ten, for the last digit
} Decimal;

// With leading zeros and no point, so that numbers of about one size line up.
static void expand(char *text, long double value, int whole_digits, int fraction_digits)
{
    snprintf(text, EXPANSION_SIZE, "%0*.*Lf", whole_digits + 1 + fraction_digits, fraction_digits, value);
    memmove(text + whole_digits, text + whole_digits + 1, (size_t)fraction_digits + 1);
}

// A whole number that fits a long keeps all its digits but those well below its precision.
static Decimal whole_number_digits(uint64_t value, double margin)
{
    Decimal decimal = {value, 0};
    uint64_t unit = 1;
    for (; (double)unit * 10 <= margin / 2; unit *= 10)
        decimal.exponent++;
    decimal.digits = (value + unit / 2) / unit;
    return decimal;
}

static bool is_all_zeros(const char *digits)
{
    return digits[strspn(digits, "0")] == '\0';
}

// Takes digits until stopping there, or at the next number up, comes within `margin` of the value.
static Decimal distinguishing_digits(double value, long double margin, bool edge_counts)
{
    char exact[EXPANSION_SIZE], below[EXPANSION_SIZE], above[EXPANSION_SIZE];
    int whole_digits = value < 1 ? 2 : (int)log10(value) + 3;
    int fraction_digits = margin < 1 ? 2 - ilogbl(margin) : 2;
    expand(exact, value, whole_digits, fraction_digits);
    expand(below, value - margin, whole_digits, fraction_digits);
    expand(above, value + margin, whole_digits, fraction_digits);

    size_t first = strspn(above, "0");
    int first_exponent = whole_digits - 1 - (int)first;
    bool needs_two = first_exponent < FIRST_PLAIN_EXPONENT || first_exponent > LAST_PLAIN_EXPONENT + 1;
    Decimal decimal = {0};
    int room_above = 0; // in units of the last digit taken
    for (size_t length = first + 1;; length++) {
        decimal =
            (Decimal){10 * decimal.digits + (uint64_t)(exact[length - 1] - '0'), whole_digits - (int)length};
        bool can_stay = memcmp(exact, below, length) != 0;
        room_above = 10 * room_above + above[length - 1] - exact[length - 1];
        bool can_rise = room_above > 1 || (room_above == 1 && (edge_counts || !is_all_zeros(above + length)));
        if ((!can_stay && !can_rise) || (needs_two && length == first + 1))
            continue;
        bool is_halfway = exact[length] == '5' && is_all_zeros(exact + length + 1);
        bool up_is_nearer = is_halfway ? decimal.digits % 2 == 1 : exact[length] >= '5';
        decimal.digits += can_rise && (!can_stay || up_is_nearer);
        return decimal;
    }
}

static void append_decimal(Buffer *out, Decimal decimal)
{
    static const char zeros[] = "0000000";
    for (; decimal.digits % 10 == 0; decimal.digits /= 10)
        decimal.exponent++;
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%llu", (unsigned long long)decimal.digits);
    int exponent = decimal.exponent + length - 1;
    if (exponent < FIRST_PLAIN_EXPONENT || exponent > LAST_PLAIN_EXPONENT)
        buffer_format(out, "%c.%sE%d", digits[0], length > 1 ? digits + 1 : "0", exponent);
    else if (exponent < 0)
        buffer_format(out, "0.%.*s%s", -exponent - 1, zeros, digits);
    else if (decimal.exponent >= 0)
        buffer_format(out, "%s%.*s.0", digits, decimal.exponent, zeros);
    else
        buffer_format(out, "%.*s.%s", exponent + 1, digits, digits + exponent + 1);
}

static void append_number(Buffer *out, double value, int precision, int least_exponent)
{
    if (signbit(value) && !isnan(value))
        buffer_append_byte(out, '-');
    value = fabs(value);
    if (value == 0 || !isfinite(value)) {
        buffer_append_text(out, value == 0 ? "0.0" : isnan(value) ? "NaN" : "Infinity");
        return;
    }
    int exponent;
    bool is_power_of_two = frexp(value, &exponent) == 0.5;
    long double margin = ldexpl(0.5L, (exponent > least_exponent ? exponent : least_exponent) - precision);
    if (value < 0x1p63 && value == floor(value))
        append_decimal(out, whole_number_digits((uint64_t)value, (double)margin));
    else
        append_decimal(out,
                       distinguishing_digits(value, is_power_of_two ? margin / 2 : margin, value >= 1e27));
}

void java_text_float(Buffer *out, float value)
{
    append_number(out, value, FLT_MANT_DIG, FLT_MIN_EXP);
}

void java_text_double(Buffer *out, double value)
{
    append_number(out, value, DBL_MANT_DIG, DBL_MIN_EXP);
}
