// Escapes what a terminal would obey, and tells whether it wants colour.
#include "util/terminal.h"

#include "util/utf8.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool terminal_can_show(uint32_t character)
{
    if (character < 0xa0)
        return character >= ' ' && character < 0x7f;
    return !(character == 0x061c || character == 0x200e || character == 0x200f ||
             (character >= 0x2028 && character <= 0x202e) || (character >= 0x2066 && character <= 0x2069) ||
             (character >= 0xd800 && character <= 0xdfff));
}

void terminal_append_escaped(Buffer *buffer, const char *text, size_t length)
{
    const char *end = text + length;
    const char *plain_end = text;
    while (plain_end < end && (uint8_t)*plain_end >= ' ' && (uint8_t)*plain_end < 0x7f)
        plain_end++;
    buffer_append(buffer, text, (size_t)(plain_end - text));
    for (text = plain_end; text < end;) {
        uint32_t character = utf8_next(&text, end);
        if (terminal_can_show(character))
            utf8_append_character(buffer, character);
        else if (character >= '\b' && character <= '\r' && character != '\v')
            buffer_format(buffer, "\\%c", "btn fr"[character - '\b']);
        else
            buffer_format(buffer, "\\u%04x", character);
    }
}

const char *terminal_escaped(Arena *arena, const char *text)
{
    Buffer buffer = {0};
    terminal_append_escaped(&buffer, text, strlen(text));
    const char *escaped = arena_copy_text(arena, buffer.bytes, buffer.length);
    buffer_free(&buffer);
    return escaped;
}

bool terminal_wants_color(FILE *stream)
{
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return (refusal == NULL || *refusal == '\0') && (terminal == NULL || strcmp(terminal, "dumb") != 0) &&
           isatty(fileno(stream));
}
