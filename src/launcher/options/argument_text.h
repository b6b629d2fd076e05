// Arguments that come as text: from @argfiles, and in the locale's encoding.
#pragma once

#include "util/string_list.h"

// Adds them to `arguments`. The syntax is java's: white space, quotes, # comments, and in quotes backslash
// escapes and continued lines.
void arguments_from_file_text(Arena *arena, const char *text, size_t length, StringList *arguments);

// Decodes an argument from the locale's encoding to UTF-8. A byte that means nothing there becomes U+FFFD.
const char *argument_in_utf8(Arena *arena, const char *argument);
