// How the VM tells a watcher what happens. Unwatched code pays nothing.
#pragma once

#include "runtime/thread.h"

// A watched method is never optimised or inlined. Its Frame is `thread->frame`, `frame[0..max_locals)` are
// its locals, and its operand stack follows them. Any callback may be NULL.
typedef struct {
    // Asked once, before a method first runs. May not collect.
    bool (*watches)(const Method *method);

    // These three may block or collect.
    // A watched method has its frame, and is about to run its first bytecode.
    void (*enter)(Thread *thread, Method *method, Slot *frame);
    // Before each bytecode of a watched method, the returns included.
    void (*step)(Thread *thread, Method *method, Slot *frame, int bci);
    // thread->exception has reached a watched frame at `bci`, and goes to `handler_bci`, or with -1 out of
    // the frame.
    void (*exception)(Thread *thread, Method *method, Slot *frame, int bci, int handler_bci);

    // These never move objects, and may be called with the VM's locks held.
    // `class` has just reached `state`.
    void (*class_changed)(Thread *thread, Class *class, ClassState state);
    // The verifier has rejected `class`.
    void (*rejected)(Thread *thread, Class *class, const char *message);
    // `thread` has just called Thread.start, and the new thread does not run yet.
    void (*thread_starting)(Thread *thread, Thread *started);

    // `thread` is safe, and about to sleep in thread_block.
    void (*thread_blocking)(Thread *thread);

    // These may block or collect.
    // A shim is about to write to standard output (1) or error (2), past the library's own natives.
    void (*io)(Thread *thread, int descriptor, const void *bytes, size_t length);
    // `thread` has run its last Java code.
    void (*thread_ended)(Thread *thread);
} Observer;

extern Observer observer;

static inline bool observer_watches(const Method *method)
{
    return observer.watches != NULL && observer.watches(method);
}

#define OBSERVE(callback, ...)                                                                               \
    do {                                                                                                     \
        if (UNLIKELY(observer.callback != NULL))                                                             \
            observer.callback(__VA_ARGS__);                                                                  \
    } while (0)
