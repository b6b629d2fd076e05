// Java expressions without side effects, for `p` and for conditions. They are worked out on the model, so
// they run no Java code, and work on any step of a recording.
#pragma once

#include "tools/watch/events/model.h"

typedef struct {
    const char *value;   // KIND:TEXT, or NULL
    const char *problem; // then why not, in whole sentences
} Evaluation;

// The texts are in `arena` or in the model. `frame` may be NULL. A number that stands alone is a local's
// slot.
Evaluation expression_evaluate(Arena *arena, const Model *model, const ModelFrame *frame, const char *text);
// What is wrong with its form, or NULL.
const char *expression_check(Arena *arena, const char *text);
