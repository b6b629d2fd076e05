// Short, printable extracts of what a program printed.
#include "tools/conform/excerpt.h"

#include "tools/conform/lasting_strings.h"

#include <string.h>

enum { LINE_WIDTH = 200, DIFFERENCE_LINES = 4 };

typedef struct {
    const char *start;
    const char *end;
} Span;

// With its newline, if it has one.
static Span take_line(Span *text)
{
    const char *newline = memchr(text->start, '\n', text->end - text->start);
    Span line = {text->start, newline != NULL ? newline + 1 : text->end};
    text->start = line.end;
    return line;
}

static bool is_empty(Span span)
{
    return span.start == span.end;
}

static size_t common_length(Span a, Span b)
{
    size_t length = 0;
    while (a.start + length < a.end && b.start + length < b.end && a.start[length] == b.start[length])
        length++;
    return length;
}

static bool are_equal(Span a, Span b)
{
    return a.end - a.start == b.end - b.start && a.start + common_length(a, b) == a.end;
}

// A long line is cut down to the part around `column`.
static void append_line(Buffer *out, const char *prefix, Span line, size_t column)
{
    size_t length = line.end - line.start - (line.end[-1] == '\n');
    size_t first = column < LINE_WIDTH ? 0 : column - LINE_WIDTH / 2;
    size_t shown = length - first < LINE_WIDTH ? length - first : LINE_WIDTH;
    buffer_format(out, "%s%s", prefix, first > 0 ? "..." : "");
    text_append_visible(out, line.start + first, shown);
    buffer_append_text(out, first + shown < length ? "...\n" : "\n");
}

void excerpt_lines(Buffer *out, const char *prefix, const char *bytes, size_t length, int limit)
{
    Span text = {bytes, bytes + length};
    while (!is_empty(text) && limit-- > 0) {
        Span line = take_line(&text);
        bool indented = *line.start == '\t'; // as stack traces are
        line.start += indented;
        if (!is_empty(line))
            append_line(out, indented ? text_format("%s    ", prefix) : prefix, line, 0);
    }
    if (!is_empty(text))
        buffer_format(out, "%s...\n", prefix);
}

// Shows lines of `text` until the two outputs agree again.
static void append_side(Buffer *out, const char *prefix, Span text, Span other)
{
    if (is_empty(text))
        buffer_format(out, "%s(the output ends here)\n", prefix);
    for (int i = 0; i < DIFFERENCE_LINES && !is_empty(text); i++) {
        Span line = take_line(&text), other_line = take_line(&other);
        if (are_equal(line, other_line))
            return;
        append_line(out, prefix, line, common_length(line, other_line));
        if (line.end[-1] != '\n')
            buffer_format(out, "%s(no newline at the end)\n", prefix);
    }
}

static Span whole(const Buffer *buffer)
{
    return (Span){buffer_text(buffer), buffer_text(buffer) + buffer->length};
}

void excerpt_difference(Buffer *out, const Buffer *expected, const Buffer *actual)
{
    Span wanted = whole(expected), got = whole(actual), context = {0};
    size_t number = 1;
    for (Span wanted_rest = wanted, got_rest = got; !is_empty(wanted); number++) {
        Span line = take_line(&wanted_rest);
        if (!are_equal(line, take_line(&got_rest)))
            break;
        context = line;
        wanted = wanted_rest;
        got = got_rest;
    }
    buffer_format(out, "stdout differs at line %zu (- expected, + actual):\n", number);
    if (!is_empty(context))
        append_line(out, "  ", context, 0);
    append_side(out, "- ", wanted, got);
    append_side(out, "+ ", got, wanted);
}

const char *excerpt_quoted(const char *text)
{
    enum { WIDTH = 60 };
    int length = (int)strcspn(text, "\n");
    return *text == '\0' ? "no more output"
                         : text_format("\"%.*s%s\"", length < WIDTH ? length : WIDTH, text,
                                       length > WIDTH ? "..." : "");
}
