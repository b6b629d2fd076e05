// Objects by what they hold, for the views that are text.
#pragma once

#include "tools/watch/events/model.h"

enum { FEW_MEMBERS = 10 };

// The fields, or at most `limit` elements or members: {x = 3}, {1, 2} for an array, ["a", "b"], {"a"=1}.
void append_contents(Buffer *out, const Model *model, const ModelObject *object, size_t limit);
// As append_value, but an array, a collection, a box, a builder or an enum is followed by what it holds:
// ArrayList#3 [1, 2], Integer#5 (127).
void append_readable(Buffer *out, const Model *model, const char *value);
