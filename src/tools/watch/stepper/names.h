// What a name means at the stepper's prompt. Each function gives a value of the model, or NULL if there is
// none. `frame` may be NULL.
#pragma once

#include "tools/watch/events/model.h"

// By its name, or by the number of its slot.
const char *names_find_local(const ModelFrame *frame, const char *name);
// A class that has static fields, by its own name or by the innermost part of that.
const char *names_find_class(const Model *model, const char *name);
// A local, a field of `this`, a static field or a class, in that order.
const char *names_find(const Model *model, const ModelFrame *frame, const char *name);
