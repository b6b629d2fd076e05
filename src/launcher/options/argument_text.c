// Splits argument files into arguments, and decodes arguments from the locale.
#include "launcher/options/argument_text.h"

#include "util/buffer.h"
#include "util/c_string.h"
#include "util/utf8.h"

#include <ctype.h>
#include <iconv.h>
#include <langinfo.h>
#include <locale.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

static bool is_line_end(char character)
{
    return character == '\n' || character == '\r';
}

static bool is_space(char character)
{
    return isspace((unsigned char)character);
}

static const char *skip_comment(const char *text, const char *end)
{
    while (text < end && !is_line_end(*text))
        text++;
    return text;
}

// `text` is just after the backslash.
static const char *take_escape(const char *text, const char *end, Buffer *word)
{
    static const char *const letters = "nrtf";
    if (is_line_end(*text)) {
        while (text < end && is_space(*text))
            text++;
        return text;
    }
    const char *letter = *text != '\0' ? strchr(letters, *text) : NULL;
    buffer_append_byte(word, letter != NULL ? "\n\r\t\f"[letter - letters] : *text);
    return text + 1;
}

// The end of the line closes a quote that is still open.
static const char *take_word(const char *text, const char *end, Buffer *word)
{
    char quote = '\0';
    while (text < end && !is_line_end(*text) && (quote != '\0' || !(is_space(*text) || *text == '#'))) {
        char character = *text++;
        if (quote == '\0' && (character == '"' || character == '\''))
            quote = character;
        else if (quote != '\0' && character == quote)
            quote = '\0';
        else if (quote != '\0' && character == '\\' && text < end)
            text = take_escape(text, end, word);
        else
            buffer_append_byte(word, character);
    }
    return text;
}

void arguments_from_file_text(Arena *arena, const char *text, size_t length, StringList *arguments)
{
    const char *end = text + length;
    if (length >= strlen(BYTE_ORDER_MARK) && text_starts_with(text, BYTE_ORDER_MARK))
        text += strlen(BYTE_ORDER_MARK);
    Buffer word = {0};
    while (text < end) {
        if (is_space(*text)) {
            text++;
        } else if (*text == '#') {
            text = skip_comment(text, end);
        } else {
            buffer_truncate(&word, 0);
            text = take_word(text, end, &word);
            if (text == end || *text != '#') // java drops a word that runs into a comment
                string_list_add(arguments, arena, arena_copy_text(arena, word.bytes, word.length));
        }
    }
    buffer_free(&word);
}

const char *argument_in_utf8(Arena *arena, const char *argument)
{
    size_t left = strlen(argument);
    if (utf8_is_ascii(argument, left))
        return argument;
    locale_t locale = newlocale(LC_CTYPE_MASK, "", NULL); // NULL if it is not installed
    iconv_t converter = iconv_open("UTF-8", locale != NULL ? nl_langinfo_l(CODESET, locale) : "ASCII");
    size_t room = 4 * left;
    char *decoded = arena_allocate(arena, room + 1);
    char *in = (char *)argument, *out = decoded;
    while (left > 0 && iconv(converter, &in, &left, &out, &room) == (size_t)-1) {
        size_t length = utf8_encode_unit(REPLACEMENT_CHARACTER, out);
        out += length, room -= length;
        in++, left--;
    }
    iconv_close(converter);
    if (locale != NULL)
        freelocale(locale);
    return decoded;
}
