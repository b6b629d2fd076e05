// Building the text that the views show. A value is a string, KIND:TEXT, such as "I:5" or "A:Point#1".
#pragma once

#include "tools/watch/events/event.h"
#include "tools/watch/events/memory.h"

// As buffer_append_byte and buffer_append_text, but in line: a step takes dozens of them.
static inline void append_byte(Buffer *out, char byte)
{
    if (UNLIKELY(out->length + 1 >= out->capacity)) {
        buffer_append_byte(out, byte);
        return;
    }
    out->bytes[out->length++] = byte;
    out->bytes[out->length] = '\0';
}

static inline void append_bytes(Buffer *out, const char *bytes, size_t length)
{
    if (UNLIKELY(out->length + length >= out->capacity)) {
        buffer_append(out, bytes, length);
        return;
    }
    memcpy(out->bytes + out->length, bytes, length);
    out->length += length;
    out->bytes[out->length] = '\0';
}

static inline void append_text(Buffer *out, const char *text)
{
    append_bytes(out, text, strlen(text));
}

// Right-aligned in `width` columns, which are at most 20.
void append_number(Buffer *out, int64_t number, int width);
void append_spaces(Buffer *out, ptrdiff_t count);
// How many columns the text takes, counting one for each character.
ptrdiff_t text_width(const char *text);

// Any bytes, as text that is safe in every view: tabs are expanded, lines end in a newline alone, and other
// controls are escaped.
void append_safe_lines(Buffer *out, const char *bytes, size_t length);

static inline int value_slots(const char *value)
{
    return value != NULL && (*value == 'J' || *value == 'D') ? 2 : 1;
}

static inline const char *value_without_kind(const char *value)
{
    return value == NULL ? "?" : value[0] != '\0' && value[1] == ':' ? value + 2 : value;
}

// The number that an int or a plain char stands for, or -1.
int64_t value_as_index(const char *value);
// As a person reads it: 5, 5L, 2.5f, Point#1.
void append_value(Buffer *out, const char *value);
// [2, 3]
void append_stack(Buffer *out, Texts stack);
// iinc 1, 5. A switch's cases are cut short.
void append_instruction(Buffer *out, const ListedInstruction *instruction);

typedef enum {
    STYLE_NONE,
    STYLE_BOLD,
    STYLE_FAINT,
    STYLE_SOURCE,
    STYLE_VALUE,
    STYLE_REMARK,
    STYLE_ALARM
} Style;

// What follows is in `style`, if `color` is set.
void append_style(Buffer *out, bool color, Style style);

// Gathers strings for an event. A zeroed one is empty.
typedef struct {
    Buffer text;
    size_t count;
    LIST(const char *) items;
} TextsBuilder;

// Ends the string that has been appended to `builder->text`.
static inline void texts_end_item(TextsBuilder *builder)
{
    append_byte(&builder->text, '\0');
    builder->count++;
}

// The strings so far, which last until the builder is used again. It is empty afterwards.
Texts texts_take(TextsBuilder *builder);
