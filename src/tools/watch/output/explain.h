// Events and instructions in words, for every view. Both take the model as it is before the thing happens.
#pragma once

#include "tools/watch/events/model.h"

// One sentence on what the frame's next instruction will do to its values.
void explain_instruction(Buffer *out, const Model *model, const ModelFrame *frame);

// A remark on an event other than a step. False, and nothing appended, if it is not worth one.
bool explain_event(Buffer *out, const Model *model, const Event *event);
