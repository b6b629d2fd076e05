// How the VM tells a watcher what happens. Unwatched code pays nothing.
#pragma once

#include "runtime/thread.h"

// A watched method runs in the plain form and is never inlined: frame[0..max_locals) are its locals, and its
// operand stack follows. Each callback may block or collect. Any may be NULL.
typedef struct {
    // Asked once, before a method first runs. May not collect.
    bool (*watches)(const Method *method);
    // A watched method has its frame, and is about to run its first bytecode.
    void (*enter)(Thread *thread, Method *method, Slot *frame);
    // Before each bytecode of a watched method, the returns included.
    void (*step)(Thread *thread, Method *method, Slot *frame, int bci);
    // thread->exception has reached a watched frame at `bci`, and goes to `handler_bci`, or with -1 out of
    // the frame.
    void (*exception)(Thread *thread, Method *method, Slot *frame, int bci, int handler_bci);
} Observer;

extern Observer observer;
