// String.format and printf, for the plain specifiers, plain arguments and English locales. Formatter is slow,
// and its first use loads the locale providers, which costs more than the rest of a small program.
#include "intrinsics/intrinsic.h"

#include "intrinsics/plain_locale.h"
#include "runtime/box.h"
#include "runtime/call.h"
#include "runtime/frame.h"
#include "runtime/java_string.h"
#include "runtime/text/string_value_of.h"

#include <math.h>

LAYOUT(print_writer, "java/io/PrintWriter", "ZLjava/io/Writer;", autoFlush, out);
LAYOUT(filter, "java/io/FilterOutputStream", "Ljava/io/OutputStream;", out);

enum { LONGEST_RESULT = 2048, MAX_PRECISION = 30, LONGEST_NUMBER = 80, UNSET = -1 };
enum { FLAG_LEFT = 1, FLAG_ZERO = 2, FLAG_GROUP = 4, FLAG_PLUS = 8 };

typedef struct {
    int flags, width, precision;
    int conversion;
} Specifier;

typedef struct {
    int32_t length;
    uint16_t units[LONGEST_RESULT];
} Result;

static bool put(Result *result, Text text)
{
    if (text.length > LONGEST_RESULT - result->length)
        return false;
    result->length = text_put((Text){(uint8_t *)result->units, 0, STRING_UTF16}, result->length, text);
    return true;
}

static bool pad(Result *result, int count, uint16_t unit)
{
    for (; count > 0 && result->length < LONGEST_RESULT; count--)
        result->units[result->length++] = unit;
    return count <= 0;
}

static bool put_justified(Result *result, Specifier specifier, Text sign, Text text)
{
    int gap = specifier.width - sign.length - text.length;
    return pad(result, specifier.flags & (FLAG_LEFT | FLAG_ZERO) ? 0 : gap, ' ') && put(result, sign) &&
           pad(result, specifier.flags & FLAG_ZERO ? gap : 0, '0') && put(result, text) &&
           pad(result, specifier.flags & FLAG_LEFT ? gap : 0, ' ');
}

// `whole` of the digits stand before the point.
static bool put_decimal(Result *result, Specifier specifier, bool negative, Text digits, int whole)
{
    uint8_t bytes[LONGEST_NUMBER];
    int length = 0;
    for (int i = 0; i < digits.length; i++) {
        if (i == whole)
            bytes[length++] = '.';
        else if ((specifier.flags & FLAG_GROUP) && i > 0 && i < whole && (whole - i) % 3 == 0)
            bytes[length++] = ',';
        bytes[length++] = digits.bytes[i];
    }
    Text sign = negative                      ? TEXT_LITERAL("-")
                : specifier.flags & FLAG_PLUS ? TEXT_LITERAL("+")
                                              : TEXT_LITERAL("");
    return put_justified(result, specifier, sign, text_latin1(bytes, length));
}

// Formatter rounds the shortest decimal form half up, where C's printf rounds the exact value.
static bool put_fixed(Result *result, Specifier specifier, double value)
{
    int precision = specifier.precision == UNSET ? 6 : specifier.precision;
    uint8_t shortest[NUMBER_TEXT_SIZE], digits[LONGEST_NUMBER];
    int length = number_text_plain(shortest, fabs(value) < 1e-3 && precision <= 2 ? 0 : fabs(value));
    if (length == 0 || precision > MAX_PRECISION)
        return false;
    int whole = (int)((uint8_t *)memchr(shortest, '.', (size_t)length) - shortest), last = whole + precision;
    memset(digits, '0', sizeof digits); // the first is for a carry
    memcpy(digits + 1, shortest, (size_t)whole);
    memcpy(digits + 1 + whole, shortest + whole + 1, (size_t)(length - whole - 1));
    for (int i = last; digits[last + 1] >= '5' && ++digits[i] > '9'; i--)
        digits[i] = '0';
    int carry = digits[0] != '0';
    return put_decimal(result, specifier, signbit(value), text_latin1(digits + 1 - carry, last + carry),
                       whole + carry);
}

static bool put_integer(Result *result, Specifier specifier, int64_t value, char type)
{
    uint8_t digits[NUMBER_BITS_SIZE];
    if (specifier.conversion == 'd') {
        int length = number_text_long(digits, value) - (value < 0);
        return put_decimal(result, specifier, value < 0, text_latin1(digits + (value < 0), length), length);
    }
    uint64_t mask = type == 'B'   ? UINT8_MAX
                    : type == 'S' ? UINT16_MAX
                    : type == 'I' ? UINT32_MAX
                                  : UINT64_MAX;
    int length = number_text_bits(digits, (uint64_t)value & mask, 4);
    for (int i = 0; specifier.conversion == 'X' && i < length; i++)
        digits[i] -= digits[i] >= 'a' ? 'a' - 'A' : 0;
    return !(specifier.flags & (FLAG_GROUP | FLAG_PLUS)) &&
           put_justified(result, specifier, TEXT_LITERAL(""), text_latin1(digits, length));
}

static bool put_argument(Result *result, Specifier specifier, Ref argument)
{
    Slot value;
    char type = unbox_value(argument, &value);
    switch (specifier.conversion) {
    case 'd':
    case 'x':
    case 'X':
        return (type == 'I' || type == 'J' || type == 'S' || type == 'B') && specifier.precision == UNSET &&
               put_integer(result, specifier, type == 'J' ? value.j : value.i, type);
    case 'f':
        return (type == 'D' || type == 'F') && put_fixed(result, specifier, type == 'D' ? value.d : value.f);
    case 'c':
    case 'b':
        if (type != (specifier.conversion == 'c' ? 'C' : 'Z') || specifier.precision != UNSET)
            return false;
        break;
    case 's':
        break;
    default:
        return false;
    }
    // An enum that implements an interface may be Formattable.
    const Class *class = argument != 0 ? object_class(argument) : jdk.string_class;
    if (class->super == jdk.enum_class && class->interface_count != 0)
        return false;
    ValueText plain;
    if ((specifier.flags & ~FLAG_LEFT) || !string_value_of(&plain, 'L', (Slot){.ref = argument}))
        return false;
    if (specifier.precision != UNSET && specifier.precision < plain.text.length)
        plain.text.length = specifier.precision;
    return put_justified(result, specifier, TEXT_LITERAL(""), plain.text);
}

static int peek(Text pattern, int32_t index)
{
    return index < pattern.length ? text_at(pattern, index) : 0;
}

static int parse_number(Text pattern, int32_t *index)
{
    int number = UNSET;
    for (; number < LONGEST_RESULT && peek(pattern, *index) >= '0' && peek(pattern, *index) <= '9'; ++*index)
        number = (number == UNSET ? 0 : 10 * number) + peek(pattern, *index) - '0';
    return number;
}

// From just after the percent sign.
static bool parse_specifier(Text pattern, int32_t *index, Specifier *specifier)
{
    *specifier = (Specifier){.precision = UNSET};
    for (;; ++*index) {
        int c = peek(pattern, *index);
        int flag = c == '-'   ? FLAG_LEFT
                   : c == '0' ? FLAG_ZERO
                   : c == ',' ? FLAG_GROUP
                   : c == '+' ? FLAG_PLUS
                              : 0;
        if (flag == 0 || (specifier->flags & flag))
            break;
        specifier->flags |= flag;
    }
    if (peek(pattern, *index) == '0')
        return false;
    specifier->width = parse_number(pattern, index);
    if (peek(pattern, *index) == '.') {
        ++*index;
        if ((specifier->precision = parse_number(pattern, index)) == UNSET)
            return false;
    }
    specifier->conversion = peek(pattern, (*index)++);
    int padding = specifier->flags & (FLAG_LEFT | FLAG_ZERO);
    return padding == 0 || (specifier->width != UNSET && padding != (FLAG_LEFT | FLAG_ZERO));
}

static bool format(Result *result, Text pattern, Ref arguments)
{
    int32_t used = 0;
    result->length = 0;
    for (int32_t index = 0; index < pattern.length;) {
        int32_t percent = text_find_char(pattern, '%', index);
        if (!put(result, text_slice(pattern, index, (percent < 0 ? pattern.length : percent) - index)))
            return false;
        if (percent < 0)
            break;
        index = percent + 1;
        Specifier specifier;
        if (peek(pattern, index) == '%' || peek(pattern, index) == 'n') {
            Ref line_end = object_get_ref(jdk.system_class->mirror, jdk.system_line_separator);
            if (!put(result, peek(pattern, index++) == '%' ? TEXT_LITERAL("%") : text_of(line_end)))
                return false;
        } else if (!parse_specifier(pattern, &index, &specifier) || used >= array_length(arguments) ||
                   !put_argument(result, specifier, ARRAY_ELEMENTS(Ref, arguments)[used++])) {
            return false;
        }
    }
    return true;
}

// `args` are the pattern and its arguments, and `given_locale` is NULL for the default. Null if Formatter
// must do it, or with an exception pending.
static Ref format_to_string(Thread *thread, const Slot *given_locale, const Slot *args)
{
    if (args[0].ref == 0)
        return 0;
    Ref chosen = given_locale != NULL ? given_locale->ref : locale_for_formats(thread);
    Result result;
    if (!locale_is_plain(thread, chosen) || !format(&result, text_of(args[0].ref), args[1].ref) ||
        result.length == 0)
        return 0;
    return string_from_utf16(thread, result.units, (size_t)result.length);
}

static Slot give_or_decline(Thread *thread, Ref result)
{
    return result != 0 || thread->exception != 0 ? ref_result(result) : native_decline(thread);
}

static Slot string_format(Thread *thread, Slot *args)
{
    return give_or_decline(thread, format_to_string(thread, NULL, args));
}

static Slot string_format_in(Thread *thread, Slot *args)
{
    return give_or_decline(thread, format_to_string(thread, args, args + 1));
}

// Null for one that wraps nothing, or that buffers what it is given.
static Ref wrapped_by(Ref stream)
{
    const Class *class = object_class(stream);
    if (filter_known() && class_is_subclass(class, filter.class))
        return object_get_ref(stream, filter.out);
    return print_writer_known() && class == print_writer.class ? object_get_ref(stream, print_writer.out) : 0;
}

// Such a class could tell that the pieces arrive as one.
static bool leads_to_program_class(Ref stream)
{
    while (stream != 0 && object_class(stream)->loader == &bootstrap_loader)
        stream = wrapped_by(stream);
    return stream != 0;
}

// For a PrintStream or a PrintWriter.
static Slot print_formatted(Thread *thread, Slot *args, bool has_locale)
{
    static VM_STATE Method *write_string[2];
    const Class *class = object_class(args[0].ref);
    // Writing may block, and a call from C would pin a virtual thread.
    if (thread->mounted != 0 || class != frame_top_method(thread)->class ||
        leads_to_program_class(args[0].ref))
        return native_decline(thread);
    Ref text = format_to_string(thread, has_locale ? args + 1 : NULL, args + 1 + has_locale);
    if (text == 0)
        return give_or_decline(thread, 0);
    bool is_writer = print_writer_known() && class == print_writer.class;
    if (write_string[is_writer] == NULL)
        write_string[is_writer] = jdk_find_method(class->name->text, "print", "(" STRING ")V");
    if (call_method(thread, write_string[is_writer], (Slot[]){args[0], {.ref = text}}, NULL) && is_writer &&
        OBJECT_FIELD(uint8_t, args[0].ref, print_writer.autoFlush))
        call_instance(thread, "java/io/PrintWriter", "flush", "()V", NULL, args[0].ref);
    return args[0];
}

static Slot print_format(Thread *thread, Slot *args)
{
    return print_formatted(thread, args, false);
}

static Slot print_format_in(Thread *thread, Slot *args)
{
    return print_formatted(thread, args, true);
}

#define FORMAT "(" STRING "[" OBJECT ")"
#define FORMAT_IN "(Ljava/util/Locale;" STRING "[" OBJECT ")"

NATIVES(string_format, "java/lang/String", {"format", FORMAT STRING, .override = string_format},
        {"format", FORMAT_IN STRING, .override = string_format_in},
        {"formatted", "([" OBJECT ")" STRING, .override = string_format});
NATIVES(stream_format, "java/io/PrintStream",
        {"format", FORMAT "Ljava/io/PrintStream;", .override = print_format},
        {"format", FORMAT_IN "Ljava/io/PrintStream;", .override = print_format_in});
NATIVES(writer_format, "java/io/PrintWriter",
        {"format", FORMAT "Ljava/io/PrintWriter;", .override = print_format},
        {"format", FORMAT_IN "Ljava/io/PrintWriter;", .override = print_format_in});
