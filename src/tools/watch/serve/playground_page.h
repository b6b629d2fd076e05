// The playground's page, with the lessons in it.
#pragma once

#include "util/buffer.h"

// `name` and `source` are those of the user's file, or both "".
void playground_page_append(Buffer *out, const char *name, const char *source);
