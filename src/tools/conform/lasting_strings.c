// Strings and lists of strings.
#include "tools/conform/lasting_strings.h"

#include "util/arena.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

void give_up(const char *format, ...)
{
    Buffer message = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s: %s\n", program_invocation_short_name, text_visible(text_from_buffer(&message)));
    exit(EXIT_MISUSE);
}

void *lasting_allocate(size_t size)
{
    return arena_allocate(&permanent_arena, size);
}

char *text_from_buffer(Buffer *buffer)
{
    char *text = arena_copy(&permanent_arena, buffer_text(buffer), buffer->length + 1);
    buffer_free(buffer);
    return text;
}

char *text_format(const char *format, ...)
{
    Buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vformat(&text, format, arguments);
    va_end(arguments);
    return text_from_buffer(&text);
}

void text_append_visible(Buffer *out, const char *bytes, size_t length)
{
    for (size_t i = 0; i < length;) {
        mbstate_t state = {0};
        wchar_t character;
        size_t size = mbrtowc(&character, bytes + i, length - i, &state);
        if (size > 0 && size <= length - i && iswprint(character)) {
            buffer_append(out, bytes + i, size);
            i += size;
        } else {
            buffer_format(out, "\\x%02x", (unsigned char)bytes[i++]);
        }
    }
}

const char *text_visible(const char *text)
{
    Buffer visible = {0};
    text_append_visible(&visible, text, strlen(text));
    return text_from_buffer(&visible);
}

void words_add(Words *words, const char *word)
{
    LIST_ADD_IN(&permanent_arena, *words) = word;
}

void words_add_all(Words *words, Words more)
{
    for (size_t i = 0; i < more.count; i++)
        words_add(words, more.items[i]);
}

bool words_contain(Words words, const char *word)
{
    for (size_t i = 0; i < words.count; i++) {
        if (strcmp(words.items[i], word) == 0)
            return true;
    }
    return false;
}

Words words_split(const char *text, const char *separators)
{
    Words words = {0};
    char *rest = text_format("%s", text);
    for (char *word; (word = strtok_r(rest, separators, &rest)) != NULL;)
        words_add(&words, word);
    return words;
}

static void append_quoted(Buffer *line, const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=:,./";
    if (*word != '\0' && word[strspn(word, plain)] == '\0') {
        buffer_append_text(line, word);
        return;
    }
    buffer_append_byte(line, '\'');
    for (; *word != '\0'; word++) {
        if (*word == '\'')
            buffer_append_text(line, "'\\'");
        buffer_append_byte(line, *word);
    }
    buffer_append_byte(line, '\'');
}

const char *words_quote(Words words)
{
    Buffer line = {0};
    for (size_t i = 0; i < words.count; i++) {
        if (i > 0)
            buffer_append_byte(&line, ' ');
        append_quoted(&line, words.items[i]);
    }
    return text_from_buffer(&line);
}
