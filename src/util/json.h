// Writing JSON (RFC 8259).
#pragma once

#include "util/buffer.h"

// Appends UTF-8 text as a JSON string, with its quotes.
void json_append_string(Buffer *out, const char *text);
