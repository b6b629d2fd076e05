// Where the stepper stops: at places in the code, and when variables change.
#pragma once

#include "tools/watch/events/model.h"

// These append their answer to `out`.
// Class.method, Class.method@PC, method, File.java:LINE, or a LINE of the frame's source. `frame` may be
// NULL.
void breakpoint_add(Buffer *out, const Model *model, const ModelFrame *frame, const char *place);
// A local, a field (count, Race.count, Point#1.x) or an array (a, a[2]).
void breakpoint_add_watch(Buffer *out, const Model *model, const ModelFrame *frame, const char *name);
// By number, or all if that is empty.
void breakpoint_delete(Buffer *out, const char *number);
void breakpoint_list(Buffer *out);

// These append a line and return true if there is a reason to stop.
bool breakpoint_check_place(Buffer *out, const ModelFrame *frame);
// Before the event is applied.
bool breakpoint_check_change(Buffer *out, const Model *model, const Event *event);
