// Intrinsics of StringBuilder. StringBuffer reaches some through their common superclass.
// Threads may share a builder with no lock, so each field is read once, and checked against the array.
#include "intrinsics/intrinsic.h"
#include "runtime/text/number_text.h"

LAYOUT(builder, "java/lang/StringBuilder", "[BBI", value, coder, count);

enum { SPARE_CAPACITY = 16, LARGEST_CAPACITY = INT32_MAX / 8 };

static inline bool read_builder(Ref object, Text *text, int32_t *capacity)
{
    if (!builder_known())
        return false;
    Ref value = __atomic_load_n(&OBJECT_FIELD(Ref, object, builder.value), __ATOMIC_RELAXED);
    text->bytes = ARRAY_ELEMENTS(uint8_t, value);
    text->coder = __atomic_load_n(&OBJECT_FIELD(uint8_t, object, builder.coder), __ATOMIC_RELAXED);
    text->length = __atomic_load_n(&OBJECT_FIELD(int32_t, object, builder.count), __ATOMIC_RELAXED);
    *capacity = array_length(value) >> text->coder;
    return LIKELY((uint32_t)text->length <= (uint32_t)*capacity);
}

static inline bool read_text(Ref object, Text *text)
{
    int32_t capacity;
    return read_builder(object, text, &capacity);
}

bool text_of_builder(Ref object, Text *text)
{
    return builder_known() && object_class(object) == builder.class && read_text(object, text);
}

static inline void set_count(Ref object, int32_t count)
{
    OBJECT_FIELD(int32_t, object, builder.count) = count;
}

// Moves `text` to a new array, and returns its bytes.
static uint8_t *reallocate(Thread *thread, Ref object, Text text, int64_t capacity)
{
    Ref value = capacity > LARGEST_CAPACITY
                    ? 0
                    : array_try_new(thread, jdk.byte_array_class, (int32_t)capacity << text.coder);
    if (value == 0)
        return NULL;
    move_bytes(ARRAY_ELEMENTS(uint8_t, value), text.bytes, text_size(text));
    object_set_ref(object, builder.value, value);
    return ARRAY_ELEMENTS(uint8_t, value);
}

// A builder that must change its coder is left to the JDK. `coder` is the narrowest that holds `added`.
static inline bool append_as(Thread *thread, Ref object, Text added, int coder)
{
    Text text;
    int32_t capacity;
    if (!read_builder(object, &text, &capacity) || UNLIKELY(coder > text.coder))
        return false;
    int64_t needed = (int64_t)text.length + added.length;
    if (UNLIKELY(needed > capacity)) {
        int64_t doubled = 2 * (int64_t)capacity + 2;
        text.bytes = reallocate(thread, object, text, needed > doubled ? needed : doubled);
        if (text.bytes == NULL)
            return false;
    }
    set_count(object, text_put(text, text.length, added));
    return true;
}

static bool append(Thread *thread, Ref object, Text added)
{
    return append_as(thread, object, added, text_narrowest_coder(added));
}

INTRINSIC(append_string)
{
    Text added = text_of(args[1].ref);
    return args[1].ref != 0 && append_as(thread, args[0].ref, added, added.coder);
}

INTRINSIC(append_object)
{
    return is_string(args[1].ref) && append_string(thread, args);
}

INTRINSIC(append_sequence)
{
    Text added;
    if (is_string(args[1].ref))
        return append_string(thread, args);
    return text_of_builder(args[1].ref, &added) && added.coder == STRING_LATIN1 &&
           append(thread, args[0].ref, added);
}

INTRINSIC(append_sequence_range)
{
    Text added;
    if (is_string(args[1].ref))
        added = text_of(args[1].ref);
    else if (!text_of_builder(args[1].ref, &added))
        return false;
    int32_t start = args[2].i, count = args[3].i - start;
    return range_fits(start, count, added.length) &&
           append(thread, args[0].ref, text_slice(added, start, count));
}

INTRINSIC(append_char_range)
{
    return array_has_range(args[1].ref, args[2].i, args[3].i) &&
           append(thread, args[0].ref, text_slice(text_of_chars(args[1].ref), args[2].i, args[3].i));
}

static __attribute__((noinline)) bool append_any_char(Thread *thread, Ref object, uint16_t unit)
{
    return append(thread, object, (Text){(uint8_t *)&unit, 1, STRING_UTF16});
}

INTRINSIC(append_char)
{
    Text text;
    int32_t capacity;
    if (UNLIKELY(builder.class == NULL || !read_builder(args[0].ref, &text, &capacity) ||
                 text.length == capacity || text.coder != STRING_LATIN1 || (uint32_t)args[1].i > 0xff))
        return append_any_char(thread, args[0].ref, (uint16_t)args[1].i);
    text.bytes[text.length] = (uint8_t)args[1].i;
    set_count(args[0].ref, text.length + 1);
    return true;
}

static bool append_integer(Thread *thread, Ref object, int64_t value)
{
    uint8_t digits[NUMBER_TEXT_SIZE];
    return append_as(thread, object, text_latin1(digits, number_text_long(digits, value)), STRING_LATIN1);
}

INTRINSIC(append_int)
{
    return append_integer(thread, args[0].ref, args[1].i);
}

INTRINSIC(append_long)
{
    return append_integer(thread, args[0].ref, args[1].j);
}

// Some JDKs first make room for the longest double, so the capacity is theirs to decide.
INTRINSIC(append_double)
{
    Text text;
    int32_t capacity;
    uint8_t digits[NUMBER_TEXT_SIZE];
    if (!read_builder(args[0].ref, &text, &capacity) || capacity - text.length < NUMBER_TEXT_SIZE)
        return false;
    int length = number_text_double(digits, args[1].d);
    return length != 0 && append(thread, args[0].ref, text_latin1(digits, length));
}

static bool construct(Thread *thread, Ref object, Text text)
{
    if (!builder_known() || reallocate(thread, object, text, (int64_t)text.length + SPARE_CAPACITY) == NULL)
        return false;
    OBJECT_FIELD(uint8_t, object, builder.coder) = (uint8_t)text.coder;
    set_count(object, text.length);
    return true;
}

INTRINSIC(construct_empty)
{
    return construct(thread, args[0].ref, TEXT_LITERAL(""));
}

INTRINSIC(construct_from_string)
{
    return args[1].ref != 0 && construct(thread, args[0].ref, text_of(args[1].ref));
}

INTRINSIC(to_string)
{
    Text text;
    return read_text(args[0].ref, &text) && give_text(thread, args, text);
}

// When it removes characters from a UTF-16 builder, the JDK notes that the rest may fit Latin-1. So the
// following take only builders that are Latin-1 already.
static inline bool read_latin1(Ref object, Text *text)
{
    return read_text(object, text) && text->coder == STRING_LATIN1;
}

INTRINSIC(set_length)
{
    Text text;
    if (!read_latin1(args[0].ref, &text) || !range_fits(0, args[1].i, text.length))
        return false;
    set_count(args[0].ref, args[1].i);
    return true;
}

INTRINSIC(reverse)
{
    Text text;
    if (!read_latin1(args[0].ref, &text))
        return false;
    for (int32_t low = 0, high = text.length - 1; low < high; low++, high--) {
        uint8_t byte = text.bytes[low];
        text.bytes[low] = text.bytes[high];
        text.bytes[high] = byte;
    }
    return true;
}

#define APPENDS(self)                                                                                        \
    {"append", "(" STRING ")" self, .intrinsic = append_string},                                             \
        {"append", "(" OBJECT ")" self, .intrinsic = append_object},                                         \
        {"append", "(" SEQUENCE ")" self, .intrinsic = append_sequence},                                     \
        {"append", "(" SEQUENCE "II)" self, .intrinsic = append_sequence_range},                             \
        {"append", "([CII)" self, .intrinsic = append_char_range},                                           \
        {"append", "(C)" self, .intrinsic = append_char}, {"append", "(I)" self, .intrinsic = append_int},   \
        {"append", "(J)" self, .intrinsic = append_long},                                                    \
    {                                                                                                        \
        "append", "(D)" self, .intrinsic = append_double                                                     \
    }
#define ANY_BUILDER "Ljava/lang/AbstractStringBuilder;"

NATIVES(string_builder, "java/lang/StringBuilder", APPENDS("Ljava/lang/StringBuilder;"),
        {"<init>", "()V", .intrinsic = construct_empty},
        {"<init>", "(" STRING ")V", .intrinsic = construct_from_string},
        {"toString", "()" STRING, .intrinsic = to_string});

NATIVES(any_builder, "java/lang/AbstractStringBuilder", APPENDS(ANY_BUILDER),
        {"setLength", "(I)V", .intrinsic = set_length}, {"reverse", "()" ANY_BUILDER, .intrinsic = reverse});
