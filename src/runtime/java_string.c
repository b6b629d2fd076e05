// Making and reading strings.
#include "runtime/java_string.h"

#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/jdk/jdk.h"
#include "util/utf8.h"

#include <string.h>

static Ref value_of(Ref string)
{
    return object_get_ref(string, STRING_VALUE_OFFSET);
}

static int coder_of(Ref string)
{
    return OBJECT_FIELD(uint8_t, string, STRING_CODER_OFFSET);
}

// The caller fills in the characters.
static Ref blank_string(Thread *thread, size_t length, int coder)
{
    HANDLE_SCOPE(thread);
    size_t size = length << coder;
    Handle value = handle_new(
        thread, array_new(thread, jdk.byte_array_class, size > INT32_MAX ? INT32_MAX : (int32_t)size));
    Ref string = *value == 0 ? 0 : object_new(thread, jdk.string_class);
    if (string != 0) {
        object_set_ref(string, STRING_VALUE_OFFSET, *value);
        OBJECT_FIELD(uint8_t, string, STRING_CODER_OFFSET) = (uint8_t)coder;
    }
    return string;
}

Ref string_from_utf16(Thread *thread, const uint16_t *units, size_t length)
{
    uint16_t bits = 0;
    for (size_t i = 0; i < length; i++)
        bits |= units[i];
    int coder = bits > UINT8_MAX ? STRING_UTF16 : STRING_LATIN1;
    Ref string = blank_string(thread, length, coder);
    if (string == 0)
        return 0;
    uint8_t *bytes = ARRAY_ELEMENTS(uint8_t, value_of(string));
    if (coder == STRING_UTF16) {
        memcpy(bytes, units, length * sizeof *units);
    } else {
        for (size_t i = 0; i < length; i++)
            bytes[i] = (uint8_t)units[i];
    }
    return string;
}

Ref string_from_utf8(Thread *thread, const char *text, size_t length)
{
    if (utf8_is_ascii(text, length)) {
        Ref string = blank_string(thread, length, STRING_LATIN1);
        if (string != 0 && length > 0)
            memcpy(ARRAY_ELEMENTS(char, value_of(string)), text, length);
        return string;
    }
    Arena scratch = {.scratch = true};
    uint16_t *units = ARENA_NEW(&scratch, uint16_t, length);
    Ref string = string_from_utf16(thread, units, utf8_to_utf16(text, length, units));
    arena_release(&scratch);
    return string;
}

Ref string_from_text(Thread *thread, const char *text)
{
    return string_from_utf8(thread, text, strlen(text));
}

Ref string_array_from_texts(Thread *thread, const char *const *texts, size_t count, StringMaker *make)
{
    HANDLE_SCOPE(thread);
    Handle array = handle_new(thread, array_new(thread, class_array_of(jdk.string_class), (int32_t)count));
    for (size_t i = 0; *array != 0 && i < count; i++) {
        Ref string = make(thread, texts[i]);
        if (string == 0)
            return 0;
        array_set_ref(*array, (int32_t)i, string);
    }
    return *array;
}

int32_t string_length(Ref string)
{
    return array_length(value_of(string)) >> coder_of(string);
}

uint16_t string_char_at(Ref string, int32_t index)
{
    Ref value = value_of(string);
    return coder_of(string) == STRING_LATIN1 ? ARRAY_ELEMENTS(uint8_t, value)[index]
                                             : ARRAY_ELEMENTS(uint16_t, value)[index];
}

void string_append_utf8(Buffer *buffer, Ref string)
{
    const char *bytes = ARRAY_ELEMENTS(char, value_of(string));
    int32_t length = string_length(string);
    if (coder_of(string) == STRING_LATIN1 && utf8_is_ascii(bytes, (size_t)length) &&
        memchr(bytes, 0, (size_t)length) == NULL) {
        buffer_append(buffer, bytes, (size_t)length);
        return;
    }
    for (int32_t i = 0; i < length; i++) {
        char text[3];
        buffer_append(buffer, text, utf8_encode_unit(string_char_at(string, i), text));
    }
}

static Symbol to_symbol(Arena *arena, Ref string, char dot)
{
    Buffer text = {0};
    string_append_utf8(&text, string);
    for (size_t i = 0; i < text.length; i++) {
        if (text.bytes[i] == '.')
            text.bytes[i] = dot;
    }
    Symbol symbol = symbol_in(arena, buffer_text(&text), text.length);
    buffer_free(&text);
    return symbol;
}

Symbol string_to_symbol(Arena *arena, Ref string)
{
    return to_symbol(arena, string, '.');
}

Symbol string_to_internal_name(Arena *arena, Ref string)
{
    return to_symbol(arena, string, '/');
}
