// What the stepper draws. Each function appends whole lines to `out`.
#pragma once

#include "tools/watch/stepper/history.h"

typedef struct {
    Buffer *out;
    bool color;
    const History *history;
    const Model *model;
    const ModelThread *thread; // these two may be NULL
    const ModelFrame *frame;
} View;

// The source and the code around the pc, the locals, the stack, and what happens next. Needs a frame.
void view_frame(const View *view);

// The commands that only look. The argument is "" if there is none.
void view_backtrace(const View *view, const char *argument);
void view_print(const View *view, const char *argument);
void view_source(const View *view, const char *argument);
void view_heap(const View *view, const char *argument);
void view_pool(const View *view, const char *argument);
void view_threads(const View *view, const char *argument);
void view_why(const View *view, const char *argument);
