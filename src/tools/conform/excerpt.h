// Short, printable extracts of what a program printed.
#pragma once

#include "util/buffer.h"

// The first `limit` lines, each after the prefix.
void excerpt_lines(Buffer *out, const char *prefix, const char *bytes, size_t length, int limit);
// The first place at which two unequal outputs differ, in the manner of diff.
void excerpt_difference(Buffer *out, const Buffer *expected, const Buffer *actual);
// The start of the first line, in quotes; or words that say that the text is empty.
const char *excerpt_quoted(const char *text);
