// A view of the characters of a String or a StringBuilder, as the JDK stores them. Nothing here throws or
// collects, and a view of the heap is stale after anything that does.
#pragma once

#include "runtime/jdk/jdk.h"
#include "runtime/try_allocate.h"

#include <string.h>

typedef struct {
    uint8_t *bytes;
    int32_t length; // in characters
    int32_t coder;  // also log2 of a character's size. A String is Latin-1 whenever all its characters fit.
} Text;

#define TEXT_LITERAL(literal) ((Text){(uint8_t *)(literal), sizeof(literal) - 1, STRING_LATIN1})

// False for null, whose page reads as zeros.
static inline bool is_string(Ref object)
{
    return object_class(object) == jdk.string_class;
}

static inline Text text_of(Ref string)
{
    Array *value = ref_address(object_get_ref(string, STRING_VALUE_OFFSET));
    int coder = OBJECT_FIELD(uint8_t, string, STRING_CODER_OFFSET);
    return (Text){(uint8_t *)value->elements, value->length >> coder, coder};
}

static inline Text text_of_chars(Ref char_array)
{
    return (Text){ARRAY_ELEMENTS(uint8_t, char_array), array_length(char_array), STRING_UTF16};
}

static inline Text text_latin1(uint8_t *bytes, int32_t length)
{
    return (Text){bytes, length, STRING_LATIN1};
}

static inline size_t text_size(Text text)
{
    return (size_t)text.length << text.coder;
}

static inline uint16_t text_at(Text text, int32_t index)
{
    return text.coder == STRING_LATIN1 ? text.bytes[index] : ((const uint16_t *)text.bytes)[index];
}

static inline Text text_slice(Text text, int32_t start, int32_t length)
{
    return (Text){text.bytes + ((size_t)start << text.coder), length, text.coder};
}

// Most strings are short, and for those two overlapping moves beat a call. The ranges may overlap.
static inline void move_bytes(uint8_t *to, const uint8_t *from, size_t size)
{
#define MOVE_BOTH_ENDS(width)                                                                                \
    do {                                                                                                     \
        uint8_t first[width], last[width];                                                                   \
        memcpy(first, from, width);                                                                          \
        memcpy(last, from + size - (width), width);                                                          \
        memcpy(to, first, width);                                                                            \
        memcpy(to + size - (width), last, width);                                                            \
    } while (0)
    if (size > 16)
        memmove(to, from, size);
    else if (size >= 8)
        MOVE_BOTH_ENDS(8);
    else if (size >= 4)
        MOVE_BOTH_ENDS(4);
    else if (size >= 2)
        MOVE_BOTH_ENDS(2);
    else if (size == 1)
        *to = *from;
#undef MOVE_BOTH_ENDS
}

// Widens, or narrows a text that fits.
void text_recode(uint8_t *to, Text from);

// Writes `from` into `to`, which has room, at `index`. Returns the index that follows.
static inline int32_t text_put(Text to, int32_t index, Text from)
{
    uint8_t *bytes = to.bytes + ((size_t)index << to.coder);
    if (LIKELY(to.coder == from.coder))
        move_bytes(bytes, from.bytes, text_size(from));
    else
        text_recode(bytes, from);
    return index + from.length;
}

// How many leading characters are below `limit`, which is 0x80 or 0x100.
int32_t text_count_below(Text text, unsigned limit);

static inline int text_narrowest_coder(Text text)
{
    bool fits = text.coder == STRING_LATIN1 || text_count_below(text, 0x100) == text.length;
    return fits ? STRING_LATIN1 : STRING_UTF16;
}

// A String and its zeroed array in one allocation, for the caller to fill through `*text`. Null where that
// would take a collection.
static inline Ref string_try_allocate(Thread *thread, int64_t length, int coder, Text *text)
{
    if (UNLIKELY(length << coder > INT32_MAX - 8))
        return 0;
    int32_t size = (int32_t)(length << coder);
    size_t head = jdk.string_class->shape.size;
    Object *string = try_allocate(thread, head + array_size(0, (uint32_t)size));
    if (UNLIKELY(string == NULL))
        return 0;
    Array *value = (Array *)((char *)string + head);
    value->header.shape = narrow(jdk.byte_array_class);
    value->length = size;
    string->shape = narrow(jdk.string_class);
    *(Ref *)((char *)string + STRING_VALUE_OFFSET) = ref_at(value);
    *((uint8_t *)string + STRING_CODER_OFFSET) = (uint8_t)coder;
    *text = (Text){(uint8_t *)value->elements, (int32_t)length, coder};
    return ref_at(string);
}

static inline Ref string_try_new(Thread *thread, Text from)
{
    Text to;
    Ref string = string_try_allocate(thread, from.length, text_narrowest_coder(from), &to);
    if (LIKELY(string != 0))
        text_put(to, 0, from);
    return string;
}

// Both must be strings.
static inline bool string_equals(Ref a, Ref b)
{
    const Array *x = ref_address(object_get_ref(a, STRING_VALUE_OFFSET));
    const Array *y = ref_address(object_get_ref(b, STRING_VALUE_OFFSET));
    if (x->length != y->length ||
        OBJECT_FIELD(uint8_t, a, STRING_CODER_OFFSET) != OBJECT_FIELD(uint8_t, b, STRING_CODER_OFFSET))
        return false;
    if (x->length > 32)
        return memcmp(x->elements, y->elements, (size_t)x->length) == 0;
    // An array ends with zeros up to a multiple of 8 bytes.
    for (int32_t i = 0; i < x->length; i += 8)
        if (memcmp(x->elements + i, y->elements + i, 8) != 0)
            return false;
    return true;
}

// String.equals.
static inline bool string_equals_object(Ref string, Ref other)
{
    return string == other || (is_string(other) && string_equals(string, other));
}

// String.compareTo.
int32_t text_compare(Text a, Text b);
// The index of the first occurrence at or after `from`, which lies within the text or at its end, or -1.
int32_t text_find(Text text, Text wanted, int32_t from);
int32_t text_find_char(Text text, uint16_t wanted, int32_t from);

// Goes on with a hash of the kind that String has.
int32_t text_hash(Text text, int32_t hash);
int32_t string_compute_hash(Ref string);

// String.hashCode.
static inline int32_t string_hash(Ref string)
{
    int32_t hash = OBJECT_FIELD(int32_t, string, STRING_HASH_OFFSET);
    return LIKELY(hash != 0) ? hash : string_compute_hash(string);
}
