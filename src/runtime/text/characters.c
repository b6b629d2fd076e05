// The loops over characters that the intrinsics and string concatenation share.
#include "runtime/text/characters.h"

void text_recode(uint8_t *to, Text from)
{
    if (from.coder == STRING_LATIN1) {
        for (int32_t i = 0; i < from.length; i++)
            ((uint16_t *)to)[i] = from.bytes[i];
    } else {
        for (int32_t i = 0; i < from.length; i++)
            to[i] = (uint8_t)((const uint16_t *)from.bytes)[i];
    }
}

static uint64_t word_at(const uint8_t *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return word;
}

int32_t text_count_below(Text text, unsigned limit)
{
    uint64_t excess = text.coder == STRING_LATIN1 ? (uint8_t)-limit * UINT64_C(0x0101010101010101)
                                                  : (uint16_t)-limit * UINT64_C(0x0001000100010001);
    size_t size = text_size(text), checked = 0;
    while (checked + 8 <= size && (word_at(text.bytes + checked) & excess) == 0)
        checked += 8;
    int32_t count = (int32_t)(checked >> text.coder);
    while (count < text.length && text_at(text, count) < limit)
        count++;
    return count;
}

int32_t text_compare(Text a, Text b)
{
    int32_t common = a.length < b.length ? a.length : b.length, index = 0;
    if (a.coder == b.coder) {
        size_t size = (size_t)common << a.coder, equal = 0;
        while (equal + 8 <= size && word_at(a.bytes + equal) == word_at(b.bytes + equal))
            equal += 8;
        index = (int32_t)(equal >> a.coder);
    }
    for (; index < common; index++)
        if (text_at(a, index) != text_at(b, index))
            return text_at(a, index) - text_at(b, index);
    return a.length - b.length;
}

int32_t text_find_char(Text text, uint16_t wanted, int32_t from)
{
    if (text.coder == STRING_LATIN1) {
        const uint8_t *found =
            wanted > 0xff ? NULL : memchr(text.bytes + from, wanted, (size_t)(text.length - from));
        return found == NULL ? -1 : (int32_t)(found - text.bytes);
    }
    for (int32_t i = from; i < text.length; i++)
        if (text_at(text, i) == wanted)
            return i;
    return -1;
}

int32_t text_find(Text text, Text wanted, int32_t from)
{
    if (wanted.length == 0)
        return from;
    if (wanted.length > text.length - from)
        return -1;
    Text starts = text_slice(text, 0, text.length - wanted.length + 1);
    // memmem never takes quadratic time, but is slow to start.
    int false_starts = text.coder == STRING_LATIN1 && wanted.coder == STRING_LATIN1 ? 16 : -1;
    for (; (from = text_find_char(starts, text_at(wanted, 0), from)) >= 0; from++) {
        if (text_compare(text_slice(text, from, wanted.length), wanted) == 0)
            return from;
        if (--false_starts == 0) {
            const uint8_t *found =
                memmem(text.bytes + from, (size_t)(text.length - from), wanted.bytes, (size_t)wanted.length);
            return found == NULL ? -1 : (int32_t)(found - text.bytes);
        }
    }
    return -1;
}

int32_t text_hash(Text text, int32_t hash)
{
    int32_t i = 0;
    if (text.coder == STRING_LATIN1) {
        // Four characters a step shorten the chain of multiplications.
        for (const uint8_t *c = text.bytes; i <= text.length - 4; i += 4, c += 4)
            hash = hash * (31 * 31 * 31 * 31) + c[0] * (31 * 31 * 31) + c[1] * (31 * 31) + c[2] * 31 + c[3];
    }
    for (; i < text.length; i++)
        hash = hash * 31 + text_at(text, i);
    return hash;
}

int32_t string_compute_hash(Ref string)
{
    if (OBJECT_FIELD(uint8_t, string, STRING_HASH_IS_ZERO_OFFSET))
        return 0;
    int32_t hash = text_hash(text_of(string), 0);
    if (hash == 0)
        OBJECT_FIELD(uint8_t, string, STRING_HASH_IS_ZERO_OFFSET) = true;
    else
        OBJECT_FIELD(int32_t, string, STRING_HASH_OFFSET) = hash;
    return hash;
}
