// Continuations: stretches of frames that can leave a thread's stack and come back on another's. The JDK
// builds its virtual threads on them, and schedules those itself. The OS thread that runs one is its carrier.
//
// Java frames are not on the C stack, so to yield is to copy them into the heap. What then remains of C
// between the yield and the continuation's start returns as if for an exception: see continuation_is_leaving.
#pragma once

#include "runtime/handle.h"
#include "runtime/second_tier.h"

struct Waiter;

// A continuation that a thread is running. It lies in the C frame of continuation_run.
typedef struct Continuation {
    struct Continuation *outer;
    Handle object;
    Frame *base;       // the FRAME_FROM_C below its frames
    size_t lock_count; // the carrier's monitors, which stay behind
    uint32_t pins;
    bool is_virtual_thread;
    bool is_leaving;
} Continuation;

// Why a continuation cannot yield. The numbers are the JDK's.
typedef enum { NOT_PINNED, PINNED_BY_REQUEST = 2, PINNED_BY_NATIVE, PINNED_BY_MONITOR } Pinning;

// Where the top frame goes on once it is back. For a frame that is in a call, `pc` is NULL, and the call
// returns 0 or nothing. `top` is that of a bytecode frame's operand stack, or where the call's arguments
// began.
typedef struct {
    const void *pc;
    Slot *top;
} Resumption;

// For the native method in the top frame, which does not itself leave the stack.
static inline Resumption resume_after_native(const Thread *thread)
{
    return (Resumption){.top = thread->frame->locals};
}

// Starts the jdk.internal.vm.Continuation, or goes on where it yielded, until it ends or yields. May throw.
bool continuation_run(Thread *thread, Handle object, bool is_virtual_thread);

// Of the innermost continuation, or of one further out; `top` is the last of its frames.
Pinning continuation_pinning(const Thread *thread, const Continuation *continuation, const Frame *top);

// Yielding takes two steps. The first makes room in the heap; it may collect, and throws OutOfMemoryError.
// The second cannot fail, and no safepoint may come between them. The continuation is not pinned.
// A `waiter` stands for a monitor that it must have before it can go on: see monitor.h.
bool continuation_make_room(Thread *thread, Resumption resumption);
void continuation_yield(Thread *thread, Resumption resumption, struct Waiter *waiter);

// A yield leaves this true, and `thread->exception` not null. No handler may run: the frames are only
// dropped.
static inline bool continuation_is_leaving(const Thread *thread)
{
    return thread->continuation != NULL && thread->continuation->is_leaving;
}

// A Thread that stands for a continuation which is on no stack, fit only for walking its frames and, until
// the next collection, for reading its locks and its `blocker`. It has no frames if the continuation has
// none.
Thread *continuation_view(Arena *arena, Ref object);
