// Object locks, and the identity hash that shares their header word.
//
// The word says only that the object is locked, and whether a thread sleeps on that. Who holds it, and how
// often, is in the holder's own stack of HeldLocks. Sleepers queue in a table keyed by the identity hash, so
// a lock never needs memory of its own.
#pragma once

#include "runtime/threads/continuation.h"

enum { MONITOR_LOCKED = 1, MONITOR_CONTENDED = 2, MONITOR_HASH_SHIFT = 2 };

static inline uint32_t *monitor_word(Ref object)
{
    return &((Object *)ref_address(object))->lock;
}

static inline bool monitor_change_word(const Thread *thread, uint32_t *word, uint32_t from, uint32_t to)
{
    if (LIKELY(thread->alone)) {
        *word = to;
        return true;
    }
    return __atomic_compare_exchange_n(word, &from, to, false, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED);
}

// The uncontended cases, which the interpreter runs in line: no call, no safepoint. On false, call the full
// form. The object is not null. An empty stack of locks has a null entry below it.
static inline bool monitor_try_enter(Thread *thread, Ref object)
{
    HeldLock *top = thread->lock_top;
    uint32_t *word = monitor_word(object);
    uint32_t seen = __atomic_load_n(word, __ATOMIC_RELAXED);
    uint32_t locked = seen & MONITOR_LOCKED;
    if (UNLIKELY(top == thread->lock_end))
        return false;
    if (locked ? top[-1].object != object : !monitor_change_word(thread, word, seen, seen | MONITOR_LOCKED))
        return false;
    *top = (HeldLock){object, locked};
    thread->lock_top = top + 1;
    return true;
}

static inline bool monitor_try_exit(Thread *thread, Ref object)
{
    HeldLock *last = thread->lock_top - 1;
    if (UNLIKELY(last->object != object))
        return false;
    if (!last->reentered) {
        uint32_t *word = monitor_word(object);
        uint32_t seen = __atomic_load_n(word, __ATOMIC_RELAXED);
        if (UNLIKELY(seen & MONITOR_CONTENDED) ||
            !monitor_change_word(thread, word, seen, seen - MONITOR_LOCKED))
            return false;
    }
    thread->lock_top = last;
    return true;
}

// May block, and so move objects.
void monitor_enter(Thread *thread, Ref object);
// The same, for Java code. A virtual thread that would block yields instead, if it can, and the result is
// then false: see continuation_is_leaving. It comes back at `resumption`, holding the monitor.
bool monitor_enter_or_yield(Thread *thread, Ref object, Resumption resumption);
// Throws IllegalMonitorStateException. On success it keeps any pending exception, and moves nothing.
bool monitor_exit(Thread *thread, Ref object);
// Releases every monitor that the thread still holds.
void monitor_exit_all(Thread *thread);
// Gives a new thread its empty stack of locks.
void monitor_reset_locks(Thread *thread);

// `thread` is the caller, or is stopped.
bool monitor_is_held(const Thread *thread, Ref object);
// While the world is stopped. NULL if nobody holds it.
Thread *monitor_owner(Ref object);

// Object.wait, with 0 for no time limit. A virtual thread may yield, as above. Throws
// IllegalMonitorStateException and InterruptedException.
bool monitor_wait(Thread *thread, Ref object, int64_t milliseconds);
// Object.notify and notifyAll. Throws IllegalMonitorStateException; on success it moves nothing.
bool monitor_notify(Thread *thread, Ref object, bool all);

// A thread in one of a monitor's queues.
typedef struct Waiter {
    struct Waiter *next, *previous;
    const Ref *object;   // a root
    Thread *thread;      // NULL for a virtual thread that has yielded
    Ref *virtual_thread; // then, a global handle
    uint32_t queued;
    bool was_not_notified; // its wait has ended by an interrupt or by its time limit
} Waiter;

// The virtual thread that yielded as `waiter` has been mounted again. If it gets the monitor now, this frees
// the waiter, and says whether a wait has ended by an interrupt. Otherwise it is to block again. Never
// collects.
bool monitor_try_to_go_on(Thread *thread, Waiter *waiter, bool *was_interrupted);
// Makes room for that many more held locks.
void monitor_reserve_locks(Thread *thread, size_t more);

// Never throws or moves objects.
int32_t monitor_identity_hash(Thread *thread, Ref object);
