// Numbers, values and instructions as text.
#include "tools/watch/output/phrases.h"

#include "util/terminal.h"
#include "util/utf8.h"

#include <ctype.h>

enum { TAB_WIDTH = 4, LONGEST_OPERANDS = 40 };

void append_number(Buffer *out, int64_t number, int width)
{
    char digits[24];
    char *end = digits + sizeof digits - 1;
    char *start = end;
    uint64_t magnitude = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do {
        *--start = (char)('0' + magnitude % 10);
        magnitude /= 10;
    } while (magnitude != 0);
    if (number < 0)
        *--start = '-';
    while (end - start < width)
        *--start = ' ';
    append_bytes(out, start, (size_t)(end - start));
}

void append_spaces(Buffer *out, ptrdiff_t count)
{
    if (count > 0)
        memset(buffer_extend(out, (size_t)count), ' ', (size_t)count);
}

ptrdiff_t text_width(const char *text)
{
    ptrdiff_t width = 0;
    for (; *text != '\0'; text++)
        width += (*text & 0xc0) != 0x80;
    return width;
}

void append_safe_lines(Buffer *out, const char *bytes, size_t length)
{
    size_t line_start = out->length;
    size_t run = 0;
    for (size_t i = 0; i < length; i++) {
        bool crlf = bytes[i] == '\r' && i + 1 < length && bytes[i + 1] == '\n';
        if (bytes[i] != '\n' && bytes[i] != '\t' && !crlf)
            continue;
        terminal_append_escaped(out, bytes + run, i - run);
        run = i + 1;
        if (bytes[i] == '\t')
            append_spaces(out, TAB_WIDTH - text_width(out->bytes + line_start) % TAB_WIDTH);
        else if (bytes[i] == '\n')
            append_byte(out, '\n');
        line_start = out->length;
    }
    terminal_append_escaped(out, bytes + run, length - run);
}

int64_t value_as_index(const char *value)
{
    const char *text = value_without_kind(value);
    if (*text++ == '\'')
        return *text == '\\' || *text == '\0' ? -1 : (int64_t)utf8_next(&text, strchr(text, '\0'));
    return isdigit((unsigned char)text[-1]) ? strtoll(text - 1, NULL, 10) : -1;
}

void append_value(Buffer *out, const char *value)
{
    const char *text = value_without_kind(value);
    if (value != NULL && *value == 'R')
        append_text(out, "pc ");
    append_text(out, text);
    if (value != NULL && *value == 'J')
        append_byte(out, 'L');
    else if (value != NULL && *value == 'F' && strpbrk(text, "NI") == NULL) // not NaN or Infinity
        append_byte(out, 'f');
}

void append_stack(Buffer *out, Texts stack)
{
    append_byte(out, '[');
    for (size_t i = 0; i < stack.count; i++) {
        append_text(out, i > 0 ? ", " : "");
        append_value(out, stack.items[i]);
    }
    append_byte(out, ']');
}

void append_instruction(Buffer *out, const ListedInstruction *instruction)
{
    append_text(out, instruction->op);
    if (*instruction->operands == '\0')
        return;
    append_byte(out, ' ');
    if (strlen(instruction->operands) <= LONGEST_OPERANDS)
        append_text(out, instruction->operands);
    else
        buffer_format(out, "%.*s...", LONGEST_OPERANDS - 3, instruction->operands);
}

void append_style(Buffer *out, bool color, Style style)
{
    static const char *const codes[] = {
        [STYLE_NONE] = "\033[0m",      [STYLE_BOLD] = "\033[0;1m",   [STYLE_FAINT] = "\033[0;2m",
        [STYLE_SOURCE] = "\033[0;32m", [STYLE_VALUE] = "\033[0;36m", [STYLE_REMARK] = "\033[0;35m",
        [STYLE_ALARM] = "\033[0;31m",
    };
    if (color)
        append_text(out, codes[style]);
}

Texts texts_take(TextsBuilder *builder)
{
    builder->items.count = 0;
    const char *item = builder->text.bytes;
    for (size_t i = 0; i < builder->count; i++, item += strlen(item) + 1)
        LIST_ADD(builder->items) = item;
    LIST_ADD(builder->items) = NULL; // so that even an empty list is present
    Texts texts = {builder->items.items, builder->count};
    builder->text.length = builder->count = 0;
    return texts;
}
