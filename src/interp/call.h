// The parts of a call and of a return that most methods do not need, and that both tiers leave to C.
#pragma once

#include "interp/body.h"

// For a method that has no body yet, or `has_prelude`. Its arguments lie at `arguments`, on top of the top
// frame. Runs its intrinsic or its body in C, and follows a method handle to the method that it stands for.
//
// Returns the method whose bytecode is now to run on the arguments. NULL means that the call is over: either
// an exception is pending, or `arguments[0]` holds the result.
Method *call_prelude(Thread *thread, Method *method, Slot *arguments);

// A call has thrown, and may have overwritten its arguments, which the top frame still counts as its own.
// This clears them, so that the collector does not take what is there for references.
void call_abandon(const Thread *thread, Slot *arguments);
// Does that and throws StackOverflowError, for a call whose frame does not fit. Returns false.
bool call_overflows(Thread *thread, Slot *arguments);

// The top frame is about to run its first instruction. This takes the lock of a synchronized method, lets a
// waiting collection run, and tells the observer and the second tier. May block and throw.
void call_begin(Thread *thread, Slot *top);
// For a return from a frame that `frame_has_locks`. Throws if its monitors are not as they were at its start.
bool call_release_locks(Thread *thread);

static inline bool frame_has_locks(const Frame *frame)
{
    return (frame->lock | frame->monitors) != 0;
}
