// Where the stepper stops: at places in the code, at exceptions, and when variables change.
#pragma once

#include "tools/watch/events/model.h"

// These append their answer to `out`.
// Class.method, Class.method@PC, method, File.java:LINE, a LINE of the frame's source, or throw [CLASS]; then
// perhaps `if CONDITION`. `frame` may be NULL.
void breakpoint_add(Buffer *out, const Model *model, const ModelFrame *frame, const char *typed);
// A local, a field (count, Race.count, Point#1.x), an array (a, a[2]) or a collection.
void breakpoint_add_watch(Buffer *out, const Model *model, const ModelFrame *frame, const char *name);
// By number, or all if that is empty.
void breakpoint_delete(Buffer *out, const char *number);
void breakpoint_list(Buffer *out);

// These append a line and return true if there is a reason to stop.
bool breakpoint_check_place(Buffer *out, const Model *model, const ModelFrame *frame);
// These two are asked before the event is applied.
bool breakpoint_check_throw(Buffer *out, const Model *model, const Event *thrown);
bool breakpoint_check_change(Buffer *out, const Model *model, const Event *event);
