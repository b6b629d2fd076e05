// Reads rungs.txt, whose first lines describe its form. The file is built into the program.
#include "tools/conform/ladder/rung.h"

#include <ctype.h>

EMBED_TEXT(rungs_text, "ladder/rungs.txt");

typedef struct {
    Rungs rungs;
    Words value_lists; // each as it is written: "ints: 7, 3"
} Reader;

const char *rung_expand_repeats(const char *text)
{
    Buffer expanded = {0};
    for (const char *open; (open = strstr(text, "[[")) != NULL; text = strstr(open, "]]") + strlen("]]")) {
        buffer_append(&expanded, text, open - text);
        char *body;
        long count = strtol(open + strlen("[["), &body, 10);
        for (long i = 0; i < count; i++) {
            for (const char *next = body + 1; !text_starts_with(next, "]]"); next++) {
                if (*next == '#')
                    buffer_format(&expanded, "%ld", i);
                else
                    buffer_append_byte(&expanded, *next);
            }
        }
    }
    buffer_append_text(&expanded, text);
    return text_from_buffer(&expanded);
}

static const char *substitute(const char *line, Words parts)
{
    Buffer text = {0};
    for (; *line != '\0'; line++) {
        if (*line == '$')
            buffer_append_text(&text, parts.items[*++line - '1']);
        else
            buffer_append_byte(&text, *line);
    }
    return text_from_buffer(&text);
}

static Words values_named(const Reader *reader, const char *name)
{
    for (size_t i = 0; i < reader->value_lists.count; i++) {
        const char *values = text_after(reader->value_lists.items[i], text_format("%s: ", name));
        if (values != NULL)
            return words_split(values, ", ");
    }
    give_up("the ladder has no list of values called %s", name);
}

static void add_combinations(const Reader *reader, Rung *rung, const char *const *lists, const char *chosen)
{
    if (*lists == NULL) {
        LIST_ADD(rung->checks) = (RungCheck){text_format("run(%s)", chosen), chosen};
        return;
    }
    Words values = values_named(reader, *lists);
    for (size_t i = 0; i < values.count; i++)
        add_combinations(reader, rung, lists + 1,
                         text_format("%s%s%s", chosen, *chosen != '\0' ? ", " : "", values.items[i]));
}

static void begin_rung(Reader *reader, const char *heading)
{
    const char *subject = text_format("%.*s", (int)strcspn(heading, ":"), heading);
    const char *note = text_after(heading + strlen(subject), ": ");
    int part = 1;
    for (size_t i = 0; i < reader->rungs.count; i++)
        part += text_equals(reader->rungs.items[i].subject, subject);
    LIST_ADD(reader->rungs) = (Rung){
        .name = text_format("%c%s%s", toupper(*subject), subject + 1,
                            part > 1 ? text_format("Part%d", part) : ""),
        .subject = subject,
        .note = note != NULL ? note : "",
        .section = text_format("6.5, %s", subject),
    };
}

static void read_detail(const Reader *reader, Rung *rung, const char *line)
{
    const char *rest = line + strcspn(line, " ") + 1;
    if (*line == ' ') {
        words_add(&rung->members, line);
    } else if (text_starts_with(line, "section ")) {
        rung->section = rest;
    } else if (text_starts_with(line, "shows ")) {
        rung->shows = text_equals(rest, "long") ? SHOWS_LONG : SHOWS_DOUBLE;
    } else if (text_starts_with(line, "with ")) {
        add_combinations(reader, rung, words_split(rest, " ").items, "");
    } else {
        rung->is_assembled = text_starts_with(line, "assemble ");
        LIST_ADD(rung->checks) = (RungCheck){.code = rest};
    }
}

// `lines` start at a rung's heading, and go on to a blank line or the end.
static void read_rung(Reader *reader, const char *const *lines, const char *variant)
{
    Words parts = string_list_split(&permanent_arena, variant, '/');
    begin_rung(reader, substitute(text_after(*lines, "rung "), parts));
    while (*++lines != NULL && **lines != '\0')
        read_detail(reader, &reader->rungs.items[reader->rungs.count - 1], substitute(*lines, parts));
}

Rungs rungs_read(void)
{
    Reader reader = {0};
    Words lines = string_list_split(&permanent_arena, rungs_text, '\n');
    for (size_t i = 1; i < lines.count; i++) {
        if (text_starts_with(lines.items[i], "values "))
            words_add(&reader.value_lists, text_after(lines.items[i], "values "));
        if (!text_starts_with(lines.items[i], "rung "))
            continue;
        const char *each = text_after(lines.items[i - 1], "each ");
        Words variants = words_split(each != NULL ? each : "once", " ");
        for (size_t j = 0; j < variants.count; j++)
            read_rung(&reader, &lines.items[i], variants.items[j]);
    }
    return reader.rungs;
}
