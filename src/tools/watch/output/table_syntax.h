// How a table is written in Markdown, LaTeX and CSV.
#pragma once

#include "util/buffer.h"

#include <stdbool.h>

typedef struct {
    const char *title;
    int width; // in hundredths of a page's; 0 for a column of numbers
} Column;

typedef struct {
    // Writes what comes before the first row, the titles included. A worksheet has room to write in.
    void (*begin)(Buffer *out, const Column *columns, size_t count, bool is_worksheet);
    // Any text of one line, which stays text.
    void (*cell)(Buffer *out, const char *text);
    const char *row_start, *separator, *row_end, *end;
} TableSyntax;

extern const TableSyntax markdown_syntax, latex_syntax, csv_syntax;
