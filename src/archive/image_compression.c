// A packed resource begins with a header that names its method: "zip", or "compact-cp", which moves the texts
// of a class's constant pool into the image's table of strings. What comes out may be packed in its turn.
#include "archive/image_compression.h"

#include "util/basics.h"
#include "util/buffer.h"
#include "util/c_string.h"

#include <zlib.h>

#define PACKED_MAGIC 0xcafefafaU

typedef struct __attribute__((packed)) {
    uint32_t magic;
    uint64_t packed_size, size;
    uint32_t method, configuration; // offsets of strings
    uint8_t is_last;
} PackedHeader;

// The tags of JVMS 4.4 that need care here, and the two that stand for a Utf8 entry.
enum { TAG_UTF8 = 1, TAG_LONG = 5, TAG_DOUBLE = 6, TAG_SHARED_TEXT = 23, TAG_SHARED_DESCRIPTOR = 25 };

// Past its end it gives zeros, so damage shows only in the size of the result.
typedef struct {
    const uint8_t *next, *end;
    ImageStrings strings;
} Input;

const char *image_string(ImageStrings strings, uint64_t offset)
{
    return offset < strings.size ? strings.text + offset : "";
}

static uint32_t take_bytes(Input *input, uint32_t value, int count)
{
    for (; count > 0; count--)
        value = value << 8 | (input->next < input->end ? *input->next++ : 0);
    return value;
}

// A first byte 1LLvvvvv begins a number of LL bytes. Any other begins one of four.
static uint32_t take_number(Input *input)
{
    uint32_t first = take_bytes(input, 0, 1);
    return first & 0x80 ? take_bytes(input, first & 0x1f, (int)(first >> 5 & 3) - 1)
                        : take_bytes(input, first, 3);
}

static const char *take_string(Input *input)
{
    return image_string(input->strings, take_number(input));
}

// Returns the last two bytes, as a number.
static uint16_t copy_bytes(Input *input, Buffer *class, size_t count)
{
    uint32_t value = 0;
    for (; count > 0 && input->next < input->end; count--) {
        value = take_bytes(input, value, 1);
        buffer_append_byte(class, (uint8_t)value);
    }
    return (uint16_t)value;
}

// A descriptor is kept without its classes' names. The package and the simple name of each follow it.
static void append_descriptor(Input *input, Buffer *class)
{
    const char *outline = take_string(input);
    take_number(input); // how many bytes those take
    for (; *outline != '\0'; outline++) {
        buffer_append_byte(class, *outline);
        if (*outline != 'L')
            continue;
        const char *package = take_string(input);
        buffer_format(class, "%s%s%s", package, *package != '\0' ? "/" : "", take_string(input));
    }
}

static void append_shared_entry(Input *input, Buffer *class, uint32_t tag)
{
    buffer_append(class, (uint8_t[]){TAG_UTF8, 0, 0}, 3);
    size_t start = class->length;
    if (tag == TAG_SHARED_TEXT)
        buffer_append_text(class, take_string(input));
    else
        append_descriptor(input, class);
    class->bytes[start - 2] = (char)((class->length - start) >> 8);
    class->bytes[start - 1] = (char)(class->length - start);
}

static bool restore_constant_pool(Input input, uint8_t *bytes, size_t size)
{
    static const uint8_t entry_sizes[] = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    Buffer class = {0};
    uint16_t count = copy_bytes(&input, &class, 10); // the magic and the version come first
    for (uint32_t index = 1; index < count && class.length <= size; index++) {
        uint32_t tag = take_bytes(&input, 0, 1);
        if (tag >= COUNT_OF(entry_sizes)) {
            append_shared_entry(&input, &class, tag);
            continue;
        }
        buffer_append_byte(&class, (int)tag);
        uint16_t length = copy_bytes(&input, &class, entry_sizes[tag]);
        if (tag == TAG_UTF8)
            copy_bytes(&input, &class, length);
        index += tag == TAG_LONG || tag == TAG_DOUBLE;
    }
    buffer_append(&class, input.next, (size_t)(input.end - input.next));
    bool is_whole = class.length == size;
    if (is_whole)
        memcpy(bytes, buffer_text(&class), size);
    buffer_free(&class);
    return is_whole;
}

static bool inflate_all(Input input, uint8_t *bytes, size_t size)
{
    uLongf length = size;
    return uncompress(bytes, &length, input.next, (uLong)(input.end - input.next)) == Z_OK && length == size;
}

Contents image_unpack(Arena *arena, Contents packed, ImageStrings strings)
{
    enum { MOST_LAYERS = 4 };
    for (int layer = 0; layer < MOST_LAYERS; layer++) {
        PackedHeader header = {0};
        if (packed.length >= sizeof header)
            memcpy(&header, packed.bytes, sizeof header);
        if (header.magic != PACKED_MAGIC)
            return packed;
        const char *method = image_string(strings, header.method);
        bool is_zip = text_equals(method, "zip");
        if (!is_zip && !text_equals(method, "compact-cp"))
            return (Contents){.error = arena_format(arena, "compressed by the unknown method '%s'", method)};
        Input input = {packed.bytes + sizeof header, packed.bytes + packed.length, strings};
        uint8_t *bytes = header.size <= CONTENTS_SIZE_LIMIT ? arena_allocate(arena, header.size + 1) : NULL;
        if (bytes == NULL || !(is_zip ? inflate_all : restore_constant_pool)(input, bytes, header.size))
            break;
        packed = (Contents){bytes, header.size, NULL};
    }
    return (Contents){.error = "the image is damaged: this cannot be unpacked"};
}
