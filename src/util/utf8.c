// Converts between UTF-16 and the two kinds of UTF-8.
#include "util/utf8.h"

enum { HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, SURROGATE_MASK = 0x3ff, SUPPLEMENTARY = 0x10000 };

bool utf8_is_ascii(const char *text, size_t length)
{
    unsigned bits = 0;
    for (size_t i = 0; i < length; i++)
        bits |= (uint8_t)text[i];
    return bits < 0x80;
}

static uint32_t decode_sequence(const char **text, const char *end)
{
    const uint8_t *bytes = (const uint8_t *)(*text)++;
    if (bytes[0] < 0x80)
        return bytes[0];
    int trailing = bytes[0] >= 0xf0 ? 3 : bytes[0] >= 0xe0 ? 2 : 1;
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4 || end - *text < trailing)
        return REPLACEMENT_CHARACTER;
    uint32_t character = bytes[0] & (0x3fU >> trailing);
    for (int i = 1; i <= trailing; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return REPLACEMENT_CHARACTER;
        character = character << 6 | (bytes[i] & 0x3fU);
    }
    *text += trailing;
    return character <= 0x10ffff ? character : REPLACEMENT_CHARACTER;
}

uint32_t utf8_next(const char **text, const char *end)
{
    uint32_t high = decode_sequence(text, end);
    if ((high & ~(uint32_t)SURROGATE_MASK) != HIGH_SURROGATE || *text == end)
        return high;
    const char *after = *text;
    uint32_t low = decode_sequence(&after, end);
    if ((low & ~(uint32_t)SURROGATE_MASK) != LOW_SURROGATE)
        return high;
    *text = after;
    return SUPPLEMENTARY + ((high & SURROGATE_MASK) << 10 | (low & SURROGATE_MASK));
}

static size_t split_into_units(uint32_t character, uint16_t *units)
{
    if (character < SUPPLEMENTARY) {
        units[0] = (uint16_t)character;
        return 1;
    }
    units[0] = (uint16_t)(HIGH_SURROGATE | (character - SUPPLEMENTARY) >> 10);
    units[1] = (uint16_t)(LOW_SURROGATE | (character & SURROGATE_MASK));
    return 2;
}

size_t utf8_to_utf16(const char *text, size_t length, uint16_t *units)
{
    uint16_t discarded[2];
    size_t count = 0;
    for (const char *end = text + length; text < end;)
        count += split_into_units(decode_sequence(&text, end), units != NULL ? units + count : discarded);
    return count;
}

static size_t encode(uint32_t character, size_t length, char *text)
{
    static const uint8_t lead_bits[] = {[1] = 0x00, [2] = 0xc0, [3] = 0xe0, [4] = 0xf0};
    for (size_t i = length - 1; i > 0; i--, character >>= 6)
        text[i] = (char)(0x80 | (character & 0x3f));
    text[0] = (char)(lead_bits[length] | character);
    return length;
}

size_t utf8_encode_unit(uint16_t unit, char *text)
{
    return encode(unit, unit >= 0x800 ? 3 : unit >= 0x80 || unit == 0 ? 2 : 1, text);
}

size_t utf8_from_utf16(const uint16_t *units, size_t count, char *text)
{
    char discarded[3];
    size_t length = 0;
    for (size_t i = 0; i < count; i++)
        length += utf8_encode_unit(units[i], text != NULL ? text + length : discarded);
    return length;
}

void utf8_append_character(Buffer *buffer, uint32_t character)
{
    if (character >= HIGH_SURROGATE && character <= (LOW_SURROGATE | SURROGATE_MASK))
        character = '?';
    size_t length = character >= SUPPLEMENTARY ? 4 : character >= 0x800 ? 3 : character >= 0x80 ? 2 : 1;
    encode(character, length, buffer_extend(buffer, length));
}

void utf8_append_standard(Buffer *buffer, const char *text, size_t length)
{
    for (const char *end = text + length; text < end;)
        utf8_append_character(buffer, utf8_next(&text, end));
}
