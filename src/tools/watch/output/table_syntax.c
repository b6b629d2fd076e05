// The punctuation of each kind of table, and its escapes.
#include "tools/watch/output/table_syntax.h"

#include "tools/watch/output/phrases.h"
#include "util/utf8.h"

#include <ctype.h>

static void begin_markdown(Buffer *out, const Column *columns, size_t count, UNUSED bool is_worksheet)
{
    for (size_t i = 0; i < count; i++)
        buffer_format(out, "| %s ", columns[i].title);
    append_text(out, "|\n");
    for (size_t i = 0; i < count; i++)
        append_text(out, columns[i].width == 0 ? "|--:" : "|---");
    append_text(out, "|\n");
}

// A cell is a code span. Readers of Markdown disagree on how that can hold ` or \|, so a text that has them
// is written with character references instead.
static void markdown_cell(Buffer *out, const char *text)
{
    if (strchr(text, '`') == NULL && strstr(text, "\\|") == NULL) {
        append_byte(out, '`');
        for (; *text != '\0'; text++) {
            if (*text == '|')
                append_byte(out, '\\');
            append_byte(out, *text);
        }
        append_byte(out, '`');
        return;
    }
    append_text(out, "<code>");
    for (; *text != '\0'; text++)
        buffer_format(out, ispunct((uint8_t)*text) ? "&#%d;" : "%c", *text);
    append_text(out, "</code>");
}

static void begin_latex(Buffer *out, const Column *columns, size_t count, bool is_worksheet)
{
    buffer_format(out,
                  "\\documentclass{article}\n\\usepackage[a4paper,landscape,margin=15mm]{geometry}\n"
                  "\\usepackage{array,longtable}\n\\renewcommand{\\arraystretch}{%s}\n"
                  "\\begin{document}\n\\small\n\\begin{longtable}{|",
                  is_worksheet ? "1.9" : "1.2");
    for (size_t i = 0; i < count; i++) {
        if (columns[i].width == 0)
            append_text(out, "r|");
        else
            buffer_format(out, ">{\\ttfamily\\raggedright\\arraybackslash}p{0.%02d\\linewidth}|",
                          columns[i].width);
    }
    append_text(out, "}\n\\hline\n");
    for (size_t i = 0; i < count; i++)
        buffer_format(out, "%s\\normalfont\\bfseries %s", i > 0 ? " & " : "", columns[i].title);
    append_text(out, " \\\\ \\hline\n\\endhead\n");
}

// The typewriter font has each ASCII sign at its own code. pdflatex stops at most other characters, so all
// but the accented letters of Latin-1 appear as Java's escapes.
static void latex_cell(Buffer *out, const char *text)
{
    for (const char *end = strchr(text, '\0'); text < end;) {
        const char *start = text;
        uint32_t character = utf8_next(&text, end);
        bool is_accented = character >= 0xc0 && character <= 0xff && (character & 0x1f) != 0x10 &&
                           (character & 0x1f) != 0x1e;
        uint16_t units[4];
        if (character < 0x80 && strchr("\\{}$&#^_%~`", (int)character) != NULL)
            buffer_format(out, "\\symbol{%u}", character);
        else if (character < 0x80 || is_accented)
            utf8_append_character(out, character);
        for (size_t i = 0, count = character < 0x80 || is_accented
                                       ? 0
                                       : utf8_to_utf16(start, (size_t)(text - start), units);
             i < count; i++)
            buffer_format(out, "\\symbol{92}u%04x", units[i]);
        if (character == '.' || character == '(' || character == '/' || character == '!' || character == '?')
            append_text(out, "\\hspace{0pt}"); // a long name may be broken here
    }
}

static void begin_csv(Buffer *out, const Column *columns, size_t count, UNUSED bool is_worksheet)
{
    for (size_t i = 0; i < count; i++)
        buffer_format(out, "%s%s", columns[i].title, i + 1 < count ? "," : "\r\n");
}

// RFC 4180. A spreadsheet would run a cell such as ++i; as a formula, unless an apostrophe comes first.
static void csv_cell(Buffer *out, const char *text)
{
    append_text(out, strchr("=+-@", *text) != NULL ? "\"'" : "\"");
    for (; *text != '\0'; text++) {
        if (*text == '"')
            append_byte(out, '"');
        append_byte(out, *text);
    }
    append_byte(out, '"');
}

const TableSyntax markdown_syntax = {begin_markdown, markdown_cell, "| ", " | ", " |\n", ""};
const TableSyntax latex_syntax = {begin_latex, latex_cell,        "",
                                  " & ",       " \\\\ \\hline\n", "\\end{longtable}\n\\end{document}\n"};
const TableSyntax csv_syntax = {begin_csv, csv_cell, "", ",", "\r\n", ""};
