// Intrinsics of Character, for ASCII. Each serves the overloads for a char and for a code point.
#include "native/intrinsic.h"

static inline bool is_digit(uint32_t c)
{
    return c - '0' < 10;
}

static inline bool is_upper(uint32_t c)
{
    return c - 'A' < 26;
}

static inline bool is_lower(uint32_t c)
{
    return c - 'a' < 26;
}

static inline bool is_letter(uint32_t c)
{
    return is_upper(c) || is_lower(c);
}

static inline int32_t digit_value(uint32_t c, int32_t radix)
{
    int32_t value = is_digit(c) ? (int32_t)c - '0' : is_letter(c) ? (int32_t)(c | 0x20) - 'a' + 10 : radix;
    return value < radix && radix >= 2 && radix <= 36 ? value : -1;
}

#define ASCII_METHODS(X)                                                                                     \
    X(isDigit, is_digit(c))                                                                                  \
    X(isLetter, is_letter(c))                                                                                \
    X(isLetterOrDigit, is_letter(c) || is_digit(c))                                                          \
    X(isWhitespace, c - '\t' <= '\r' - '\t' || c - 0x1c <= ' ' - 0x1c)                                       \
    X(isJavaIdentifierStart, is_letter(c) || c == '_' || c == '$')                                           \
    X(toUpperCase, is_lower(c) ? c ^ 0x20 : c)                                                               \
    X(toLowerCase, is_upper(c) ? c ^ 0x20 : c)                                                               \
    X(digit, digit_value(c, args[1].i))

#define DEFINE(name, result)                                                                                 \
    INTRINSIC(ascii_##name)                                                                                  \
    {                                                                                                        \
        uint32_t c = (uint32_t)args[0].i;                                                                    \
        return c < 0x80 && give_int(args, (int32_t)(result));                                                \
    }
#define ENTRY(name, result) {#name, NULL, .intrinsic = ascii_##name},

ASCII_METHODS(DEFINE)

NATIVES(character, "java/lang/Character", ASCII_METHODS(ENTRY));
