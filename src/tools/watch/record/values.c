// Writes numbers, chars and strings as text that is safe in every view.
#include "tools/watch/record/values.h"

#include "runtime/text/characters.h"
#include "tools/inspect/java_text.h"
#include "tools/watch/output/phrases.h"
#include "tools/watch/record/contents.h"
#include "util/terminal.h"
#include "util/utf8.h"

enum { MOST_CHARS = 400, ESCAPE_WIDTH = 4 };

// `quote` is the mark around the text, or 0. True if the text was cut short.
static bool append_chars(Buffer *out, Text text, int32_t limit, char quote)
{
    char bytes[3 * MOST_CHARS];
    bytes[0] = 0;
    size_t length = 0;
    int32_t count = 0;
    for (int32_t width = 0; count < text.length && width < limit; count++)
        width += text_at(text, count) < ' ' ? ESCAPE_WIDTH : 1;
    if (count < text.length && (text_at(text, count - 1) & 0xfc00) == 0xd800)
        count--;
    for (int32_t i = 0; i < count; i++) {
        uint16_t unit = text_at(text, i);
        if (quote != '\0' && (unit == quote || unit == '\\'))
            bytes[length++] = '\\';
        length += utf8_encode_unit(unit, bytes + length);
    }
    terminal_append_escaped(out, bytes, length);
    if (count < text.length)
        append_text(out, "...");
    return count < text.length;
}

void append_quoted(Buffer *out, Text text, char quote)
{
    append_byte(out, quote);
    bool cut = append_chars(out, text, QUOTED_CHARS, quote);
    append_byte(out, quote);
    if (cut)
        buffer_format(out, " (%d chars)", text.length);
}

void append_quoted_utf8(Buffer *out, const char *text, size_t length)
{
    uint16_t *units = MEMORY_NEW(uint16_t, length);
    append_quoted(out, (Text){(uint8_t *)units, (int32_t)utf8_to_utf16(text, length, units), STRING_UTF16},
                  '"');
    free(units);
}

void append_java_string(Buffer *out, Ref string, int32_t limit)
{
    Text text = text_of(string);
    int32_t length = 0;
    while (length < text.length && length <= limit && text_at(text, length) != '\n')
        length++;
    append_chars(out, text_slice(text, 0, length), limit < MOST_CHARS ? limit : MOST_CHARS, '\0');
}

Text chars_of(Ref object)
{
    if (is_string(object))
        return text_of(object);
    // It may be unconstructed, or half changed by another thread.
    Ref bytes = object_get_ref(object, jdk.builder_value);
    if (bytes == 0)
        return TEXT_LITERAL("");
    int coder = OBJECT_FIELD(uint8_t, object, jdk.builder_coder) != 0;
    uint32_t count = OBJECT_FIELD(uint32_t, object, jdk.builder_count);
    uint32_t capacity = (uint32_t)array_length(bytes) >> coder;
    return (Text){ARRAY_ELEMENTS(uint8_t, bytes), (int32_t)(count < capacity ? count : capacity), coder};
}

void append_slot(Buffer *out, char type, Slot value)
{
    switch (type) {
    case 'A':
    case 'L':
    case '[':
        append_text(out, "A:");
        append_text(out, value.ref == 0 ? "null" : contents_name(value.ref));
        break;
    case TYPE_BUILDER:
        append_text(out, "A:");
        append_quoted(out, chars_of(value.ref), '"');
        break;
    case 'J':
        append_text(out, "J:");
        append_number(out, value.j, 0);
        break;
    case 'F':
        append_text(out, "F:");
        java_text_float(out, value.f);
        break;
    case 'D':
        append_text(out, "D:");
        java_text_double(out, value.d);
        break;
    default:
        append_text(out, type == 'R' ? "R:" : "I:");
        if (type == 'Z' && (uint32_t)value.i <= 1)
            append_text(out, value.i ? "true" : "false");
        else if (type == 'C' && (uint32_t)value.i <= UINT16_MAX)
            append_quoted(out, (Text){(uint8_t *)&(uint16_t){(uint16_t)value.i}, 1, STRING_UTF16}, '\'');
        else
            append_number(out, value.i, 0);
    }
}
