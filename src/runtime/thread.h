// Java threads, their states, and safepoints.
#pragma once

#include "heap/heap.h"
#include "runtime/class.h"

// A running thread may touch the heap, and a collection waits for it to reach a safepoint. A safe thread
// (blocked, or in foreign code) may not, and is not waited for.
typedef enum { THREAD_RUNNING, THREAD_SAFE } ThreadState;

struct Thread {
    // Each call compares the new frame with this, and each loop tests it for 0. A safepoint request sets it
    // to 0; otherwise it equals `stack_end`.
    volatile uintptr_t stack_limit;
    AllocationBuffer buffer;
    // The top Java frame and its operation, saved whenever the interpreter calls out. NULL with no Java
    // frame.
    Slot *frame;
    uint32_t *pc;
    Ref exception; // pending; a root
    Ref object;    // its java.lang.Thread; a root
    Ref *handle_top;
    Slot *stack_start;       // the Java stack grows upward from here
    uintptr_t stack_end;     // FRAME_STACK_SLACK bytes beyond it are mapped too
    uintptr_t c_stack_limit; // with the C stack below this, call_method throws StackOverflowError
    bool declined;           // see native_decline
    ThreadState state;
    struct Watched *watched; // the observer's own
};

Thread *thread_current(void);

// Brackets anything that may block. Between the two, objects move.
void thread_enter_safe(Thread *thread);
void thread_leave_safe(Thread *thread);

// Honours a pending safepoint request, if any, and restores `stack_limit`. Objects may move.
void safepoint_poll(Thread *thread);

// Zeroed memory for an object, whose header the caller writes before its next safepoint. Collects if need be;
// returns NULL with OutOfMemoryError pending. The memory may be old, so stores into it need the barrier.
void *thread_allocate(Thread *thread, size_t size);
