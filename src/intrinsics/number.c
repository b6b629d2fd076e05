// Intrinsics that turn numbers into text and back.
#include "intrinsics/intrinsic.h"
#include "runtime/text/number_text.h"

INTRINSIC(int_to_string)
{
    uint8_t digits[NUMBER_TEXT_SIZE];
    return give_text(thread, args, text_latin1(digits, number_text_long(digits, args[0].i)));
}

INTRINSIC(long_to_string)
{
    uint8_t digits[NUMBER_TEXT_SIZE];
    return give_text(thread, args, text_latin1(digits, number_text_long(digits, args[0].j)));
}

// Some JDKs give a literal for zero.
INTRINSIC(double_to_string)
{
    uint8_t digits[NUMBER_TEXT_SIZE];
    return args[0].d != 0 &&
           give_text(thread, args, text_latin1(digits, number_text_double(digits, args[0].d)));
}

INTRINSIC(float_to_string)
{
    uint8_t digits[NUMBER_TEXT_SIZE];
    return args[0].f != 0 &&
           give_text(thread, args, text_latin1(digits, number_text_float(digits, args[0].f)));
}

// Behind toHexString, toOctalString and toBinaryString.
static bool give_in_bits(Thread *thread, Slot *args, uint64_t value, int bits_per_digit)
{
    uint8_t digits[NUMBER_BITS_SIZE];
    return bits_per_digit >= 1 && bits_per_digit <= 4 &&
           give_text(thread, args, text_latin1(digits, number_text_bits(digits, value, bits_per_digit)));
}

INTRINSIC(int_to_unsigned_string)
{
    return give_in_bits(thread, args, (uint32_t)args[0].i, args[1].i);
}

INTRINSIC(long_to_unsigned_string)
{
    return give_in_bits(thread, args, (uint64_t)args[0].j, args[2].i);
}

typedef struct {
    bool negative;
    int64_t digits;
    int scale; // how many of them follow the point; -1 with no point
} Decimal;

// An optional minus sign, then up to 18 ASCII digits, perhaps with a point among them.
static inline bool parse_decimal(Ref string, Decimal *decimal)
{
    Text text = text_of(string);
    if (text.length == 0 || text.coder != STRING_LATIN1)
        return false;
    *decimal = (Decimal){.negative = text.bytes[0] == '-', .scale = -1};
    int count = 0;
    for (int32_t i = decimal->negative; i < text.length; i++) {
        unsigned digit = text.bytes[i] - '0';
        if (digit <= 9 && ++count <= 18)
            decimal->digits = decimal->digits * 10 + digit;
        else if (text.bytes[i] == '.' && decimal->scale < 0)
            decimal->scale = text.length - i - 1;
        else
            return false;
    }
    return count != 0;
}

static inline bool parse_integer(const Slot *args, int64_t *value)
{
    Decimal decimal;
    if (args[1].i != 10 || !parse_decimal(args[0].ref, &decimal) || decimal.scale >= 0)
        return false;
    *value = decimal.negative ? -decimal.digits : decimal.digits;
    return true;
}

INTRINSIC(parse_int)
{
    int64_t value;
    return parse_integer(args, &value) && value == (int32_t)value && give_int(args, (int32_t)value);
}

INTRINSIC(parse_long)
{
    int64_t value;
    return parse_integer(args, &value) && give_long(args, value);
}

// Clinger's quick case: the digits and the power of ten are both exact, so one division rounds correctly.
INTRINSIC(parse_double)
{
    Decimal decimal;
    if (!parse_decimal(args[0].ref, &decimal) || decimal.digits > INT64_C(1) << 53)
        return false;
    double power = 1;
    for (int i = 0; i < decimal.scale; i++)
        power *= 10;
    return give_double(args, (double)decimal.digits / (decimal.negative ? -power : power));
}

NATIVES(integer_text, "java/lang/Integer", {"toString", "(I)" STRING, .intrinsic = int_to_string},
        {"toUnsignedString0", "(II)" STRING, .intrinsic = int_to_unsigned_string},
        {"parseInt", "(" STRING "I)I", .intrinsic = parse_int});
NATIVES(long_text, "java/lang/Long", {"toString", "(J)" STRING, .intrinsic = long_to_string},
        {"toUnsignedString0", "(JI)" STRING, .intrinsic = long_to_unsigned_string},
        {"parseLong", "(" STRING "I)J", .intrinsic = parse_long});
NATIVES(double_text, "java/lang/Double", {"toString", "(D)" STRING, .intrinsic = double_to_string},
        {"parseDouble", "(" STRING ")D", .intrinsic = parse_double});
NATIVES(float_text, "java/lang/Float", {"toString", "(F)" STRING, .intrinsic = float_to_string});
