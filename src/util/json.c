// The one escaper of JSON strings.
#include "util/json.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_ESCAPE = sizeof "\\u0000" - 1 };

void json_append_string(Buffer *out, const char *text)
{
    // A trace writes millions of short strings, so room is made once, for the worst case.
    char *next = buffer_extend(out, LONGEST_ESCAPE * strlen(text) + 2);
    *next++ = '"';
    for (; *text != '\0'; text++) {
        if (*text == '"' || *text == '\\' || *text == '\n') {
            *next++ = '\\';
            *next++ = (char)(*text == '\n' ? 'n' : *text);
        } else if ((unsigned char)*text < ' ') {
            next += snprintf(next, LONGEST_ESCAPE + 1, "\\u%04x", *text);
        } else {
            *next++ = *text;
        }
    }
    *next++ = '"';
    buffer_truncate(out, (size_t)(next - out->bytes));
}
