// The VM's side of java.lang.VirtualThread. The JDK mounts one on a carrier and parks it, but from JDK 24 on
// it relies on the VM to unmount one that must wait for a monitor, and to say when it may try again.
#pragma once

#include "runtime/threads/park.h"

// The values of VirtualThread.state that the VM reads or writes.
typedef enum {
    VIRTUAL_PARKED = 4,
    VIRTUAL_TIMED_PARKED = 7,
    VIRTUAL_BLOCKING = 12, // it is yielding, and the JDK will then make it VIRTUAL_BLOCKED
    VIRTUAL_BLOCKED,
    VIRTUAL_WAITING = 15, // likewise VIRTUAL_WAIT
    VIRTUAL_WAIT,
    VIRTUAL_TIMED_WAITING,
    VIRTUAL_TIMED_WAIT,
    VIRTUAL_TERMINATED = 99,
} VirtualState;

// Set before the first is made, this gives each virtual thread an OS thread of its own, as if the VM had no
// continuations. Those who follow a thread's frames one step at a time need that.
extern bool virtual_threads_are_bound;

// Whether this JDK's virtual threads can yield while they hold a monitor or wait for one.
bool virtual_threads_take_monitors(void);

// None of these collects.
void virtual_thread_will_block(Ref virtual_thread);
// `milliseconds` is 0 for no limit.
void virtual_thread_will_wait(Ref virtual_thread, int64_t milliseconds);
void virtual_thread_notify(Ref virtual_thread);
// The monitor that it is blocked on has been released. It is queued for virtual_thread_take_unblocked.
void virtual_thread_unblock(Ref virtual_thread);

// For the JDK's thread that schedules them again: blocks until there is one.
Ref virtual_thread_take_unblocked(Thread *thread);

// What Thread.getState says of one that is on no carrier.
ThreadStatus virtual_thread_status(Ref virtual_thread);

// While the world is stopped: something whose frames, locks and status are those of that java.lang.Thread, or
// NULL if it is not alive. A carrier's do not include those of the virtual thread that it carries.
const Thread *thread_view(Arena *arena, Ref object);
