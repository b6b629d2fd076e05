// Stack traces: of throwables, of other threads, and for the VM's own reports.
#pragma once

#include "runtime/object.h"
#include "util/buffer.h"

// As under java, a trace holds only the top of a deeper stack.
enum { STACK_TRACE_LIMIT = 1024 };
// The limit for a throwable's trace, which -XX:MaxJavaStackTraceDepth changes.
extern size_t stack_trace_depth;

typedef struct {
    Narrow method;
    int32_t bci : 31;      // -1 in a native method
    bool under_hidden : 1; // the frame above it was left out
} TraceFrame;

static inline bool stack_trace_shows(const Method *method)
{
    return !method->hidden && method->linker == LINKER_NONE;
}

// Throwable.fillInStackTrace: records the current frames in `*throwable`, less its own constructors. Runs no
// Java code and may collect. It leaves the pending exception as it was: with no memory there is no trace.
void stack_trace_fill(Thread *thread, Handle throwable);

// The frames that a throwable's `backtrace` field records. They lie in the heap, so they move.
const TraceFrame *stack_trace_frames(Ref backtrace, size_t *count);

// Copies the top `limit` visible frames of `subject`, which is `thread` or is stopped, and returns how many.
// Never collects. Handles in the caller's scope on `thread` keep the frames' classes loaded.
size_t stack_trace_collect(Thread *thread, const Thread *subject, TraceFrame *frames, size_t limit);

// A StackTraceElement[] for collected frames. Collects; returns null with an exception pending.
Ref stack_trace_to_elements(Thread *thread, const TraceFrame *frames, size_t count);
// Sets the fields of one StackTraceElement. Collects, and may throw.
bool stack_trace_describe(Thread *thread, Handle element, TraceFrame frame);

// What Class.getName gives, which it keeps in the mirror. Collects; returns null with an exception pending.
Ref stack_trace_class_name(Thread *thread, const Class *class);

// Appends "java.lang.Thread.run(Thread.java:840)". It touches no Java object.
void stack_trace_format_frame(Buffer *text, const Method *method, int bci);
