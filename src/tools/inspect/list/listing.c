// The little formatting language in which the listing is written.
#include "tools/inspect/list/listing.h"

#include "tools/inspect/pool_text.h"
#include "util/c_string.h"
#include "util/terminal.h"
#include "util/utf8.h"

#include <ctype.h>

enum { COMMENT_COLUMN = 40, FLUSH_SIZE = 32 << 10 };

static void pad(Buffer *text, ptrdiff_t count, char filler)
{
    if (count > 0)
        memset(buffer_extend(text, (size_t)count), filler, (size_t)count);
}

static void end_line(Listing *listing)
{
    Buffer *text = &listing->text;
    size_t end = text->length;
    while (end > listing->line_start && text->bytes[end - 1] == ' ')
        end--;
    buffer_truncate(text, end);
    if (listing->request.on_terminal) { // where javap would let a string reorder the line
        const char *line = arena_copy_text(listing->arena, buffer_text(text) + listing->line_start,
                                           end - listing->line_start);
        buffer_truncate(text, listing->line_start);
        terminal_append_escaped(text, line, end - listing->line_start);
    }
    buffer_append_byte(text, '\n');
    if (text->length >= FLUSH_SIZE) {
        fwrite(text->bytes, 1, text->length, listing->request.out);
        buffer_truncate(text, 0);
    }
    listing->line_start = text->length;
}

static void append_number(Buffer *out, uint32_t number, bool is_negative, const char *digits)
{
    char text[16];
    char *start = text + sizeof text;
    uint32_t base = digits[10] == '\0' ? 10 : 16;
    do {
        *--start = digits[base == 10 ? number % 10 : number % 16];
        number = base == 10 ? number / 10 : number / 16;
    } while (number != 0);
    if (is_negative)
        *--start = '-';
    buffer_append(out, start, (size_t)(text + sizeof text - start));
}

static void append_value(Listing *listing, Buffer *out, char conversion, int value)
{
    const ClassFile *file = listing->file;
    uint32_t index = (uint32_t)value;
    size_t start = out->length;
    switch (conversion) {
    case 'd':
        append_number(out, value < 0 ? -index : index, value < 0, "0123456789");
        break;
    case 'x':
    case 'X':
        append_number(out, index, false, conversion == 'x' ? "0123456789abcdef" : "0123456789ABCDEF");
        break;
    case 'c':
        utf8_append_character(out, index);
        break;
    case 'v':
        pool_text_append(out, file, index);
        break;
    case 't':
        pool_text_append_typed(out, file, index);
        break;
    case 'u':
        pool_text_append_plain(out, pool_utf8_bytes(file, index));
        break;
    default:
        pool_text_append_plain(out, pool_utf8_bytes(file, pool_operand(file, index, 0)));
        text_replace(out->bytes + start, '/', '.');
    }
}

// Returns where the conversion ends.
static const char *convert(Listing *listing, const char *format, va_list *arguments)
{
    Buffer *text = &listing->text;
    char flag = *format == '-' || *format == '0' ? *format++ : ' ';
    ptrdiff_t width = *format == '*' ? va_arg(*arguments, int) : 0;
    for (format += *format == '*'; isdigit((uint8_t)*format); format++)
        width = 10 * width + (*format - '0');

    size_t start = text->length;
    if (*format == 's') {
        buffer_append_text(text, va_arg(*arguments, const char *));
    } else if (*format == 'b') {
        buffer_append(text, listing->piece.bytes, listing->piece.length);
        buffer_truncate(&listing->piece, 0);
    } else {
        append_value(listing, text, *format, va_arg(*arguments, int));
    }
    size_t length = text->length - start;
    ptrdiff_t missing = width == 0 ? 0 : width - (ptrdiff_t)utf8_to_utf16(text->bytes + start, length, NULL);
    pad(text, missing, ' ');
    if (missing > 0 && flag != '-') {
        memmove(text->bytes + start + missing, text->bytes + start, length);
        memset(text->bytes + start, flag, (size_t)missing);
    }
    return format + 1;
}

void say(Listing *listing, const char *format, ...)
{
    Buffer *text = &listing->text;
    va_list arguments;
    va_start(arguments, format);
    while (*format != '\0') {
        if (text->length == listing->line_start)
            pad(text, 2 * listing->indent, ' ');
        if (*format == '%') {
            format = convert(listing, format + 1, &arguments);
        } else if (*format == '\n') {
            end_line(listing);
            format++;
        } else if (*format == '\t') {
            ptrdiff_t gap =
                2 * listing->indent + COMMENT_COLUMN - (ptrdiff_t)(text->length - listing->line_start);
            pad(text, gap > 1 ? gap : 1, ' ');
            format++;
        } else {
            size_t length = strcspn(format, "%\n\t");
            buffer_append(text, format, length);
            format += length;
        }
    }
    va_end(arguments);
}

void listing_finish(Listing *listing)
{
    if (listing->text.length > listing->line_start)
        end_line(listing);
    fwrite(buffer_text(&listing->text), 1, listing->text.length, listing->request.out);
    buffer_free(&listing->text);
    buffer_free(&listing->piece);
}
