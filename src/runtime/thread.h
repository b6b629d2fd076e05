// Java threads, their states, and safepoints.
#pragma once

#include "heap/heap.h"
#include "runtime/class.h"

typedef struct Frame Frame;

// A running thread may touch the heap, and a collection waits for it to reach a safepoint. A safe thread
// (blocked, or in foreign code) may not, and is not waited for.
typedef enum { THREAD_RUNNING, THREAD_SAFE } ThreadState;

// One acquisition of a monitor. See monitor.h.
typedef struct {
    Ref object;
    uint32_t reentered; // 1 if an earlier entry holds the same object
} HeldLock;

// A Thread's memory is never freed, only used again for another thread.
struct Thread {
    // A safepoint request sets this to 0, which each call and each loop tests for. Otherwise it equals
    // `stack_end`, so that optimised code can make that test and the one for overflow in one comparison.
    volatile uintptr_t stack_limit;
    AllocationBuffer buffer;
    Frame *frame;  // the top one, saved whenever the interpreter calls out; NULL if there is none
    Ref exception; // pending; a root
    Ref object;    // its java.lang.Thread; a root
    Ref mounted;   // the virtual thread that it is carrying, or null; a root
    Ref *handle_top;
    Frame *first_frame, *last_frame; // the room for frames: see frame.h
    Slot *stack_start;               // the room for their slots
    uintptr_t stack_end;
    uintptr_t c_stack_limit; // with the C stack below this, call_method throws StackOverflowError
    bool declined;           // see native_decline
    bool alone;              // no other thread can be running, so locks need no atomic instruction
    bool daemon;
    bool is_virtual;    // it is a bound one: see virtual_threads_are_bound
    uint32_t state;     // ThreadState
    HeldLock *lock_top; // past the last of the monitors that it holds, which begin at `locks`
    HeldLock *lock_end;
    HeldLock *locks;
    Ref *handle_start;
    Ref *handle_end;            // room for millions; only code that makes handles without bound need check
    struct Watched *watched;    // the observer's own
    struct AgentThread *agents; // the agents' own: NULL or malloc memory, which is freed when the thread ends
    Ref scoped_value_cache;     // a root
    Ref blocker;                // the object whose monitor it waits to enter or waits on, or null; a root
    // See resolve.h.
    const struct PoolUse *pool_uses;
    uint32_t hash_seed;
    uint32_t wakeups; // what it sleeps on: see park.h
    uint32_t spin_limit, block_count;
    uint32_t permit;                   // LockSupport's
    struct Continuation *continuation; // the innermost that it is running, or NULL
    const Frame *floor;                // while it runs a virtual thread: the frame below that thread's own
    Thread *next, *previous;           // see thread_list.h
    uint64_t blocked_count, waited_count;
    int os_id;         // the kernel's id; 0 while it has no OS thread
    size_t stack_size; // as -Xss counts
    char padding[64];  // keeps two threads out of one cache line
};

// Thread.currentThread.
static inline Ref thread_current_object(const Thread *thread)
{
    return thread->mounted != 0 ? thread->mounted : thread->object;
}

// NULL in an OS thread that is not attached.
Thread *thread_current(void);

// Brackets anything that may block. Between the two, objects move. They do not nest, and keep errno. A thread
// that stays running pins every object, which is how a JNI critical region can work.
void thread_enter_safe(Thread *thread);
void thread_leave_safe(Thread *thread);

// Honours a pending safepoint request, if any, and restores `stack_limit`. Objects may move.
void safepoint_poll(Thread *thread);

// Zeroed memory for an object, whose header the caller writes before its next safepoint. Collects if need be;
// returns NULL with OutOfMemoryError pending. The memory may be old, so stores into it need the barrier.
void *thread_allocate(Thread *thread, size_t size);

// A full collection, as System.gc() asks for.
void thread_collect(Thread *thread);

// Between these two, every other thread is safe and stays so: its frames can be walked, and the list of
// threads does not change. Objects may move in the first. In between, do not allocate objects or block.
void world_stop(Thread *thread);
void world_resume(Thread *thread);
