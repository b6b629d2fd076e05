// Events and instructions in words, for every view. They take the model as it is before the thing happens.
#pragma once

#include "tools/watch/events/model.h"

// One sentence on what the frame's next instruction will do to its values. Set `throws` if it is known to
// throw; the usual reasons are seen from the operands even without that.
void explain_instruction(Buffer *out, const Model *model, const ModelFrame *frame, bool throws);
// If the next instruction compares two references, says whether they are the same object, and returns true.
bool explain_identity(Buffer *out, const Model *model, const ModelFrame *frame);

// A remark on an event other than a step. False, and nothing appended, if it is not worth one.
bool explain_event(Buffer *out, const Model *model, const Event *event);
// The same for the end of a call through unwatched code, in a view that does not draw the frame.
bool explain_resumption(Buffer *out, const Event *event);
// The locals of a `call` event, after `before` if there are any: n = 3, p = Point#2.
void explain_arguments(Buffer *out, const Model *model, const ListedMethod *method, const Event *call,
                       const char *before);

// The objects that unwatched code has changed during a step; only a few are worth a remark. Zeroed, it is
// empty.
typedef struct {
    int64_t objects[4];
    size_t count;
} Changes;

void explain_note_change(Changes *changes, const Model *model, const Event *event);
// Takes one of them, and says what it holds now that its events have been applied. False if none is left.
bool explain_next_change(Buffer *out, const Model *model, Changes *changes);
