// How a thread sleeps and is woken, and what Thread.getState says of it meanwhile.
#pragma once

#include "heap/lock.h"
#include "runtime/thread.h"

// The values of Thread.threadStatus.
typedef enum {
    STATUS_TERMINATED = 0x2,
    STATUS_RUNNABLE = 0x5,
    STATUS_SLEEPING = 0xe1,
    STATUS_WAITING = 0x191,
    STATUS_WAITING_TIMED = 0x1a1,
    STATUS_PARKED = 0x291,
    STATUS_PARKED_TIMED = 0x2a1,
    STATUS_BLOCKED = 0x401,
} ThreadStatus;

enum { NANOSECONDS_PER_MILLISECOND = 1000000 };

// The caller is running, and `thread` is the caller or is not.
ThreadStatus thread_status(const Thread *thread);
void thread_set_status(const Thread *thread, ThreadStatus status);

// How long a thread has been blocked on monitors, and has waited or slept, in milliseconds. Both are -1
// unless `threads_time_delays` is set. The thread is the caller or is stopped.
typedef struct {
    int64_t blocked, waited;
} ThreadDelays;

extern bool threads_time_delays;
ThreadDelays thread_delays(const Thread *thread);
void thread_reset_delays(Thread *thread);

bool thread_is_interrupted(const Thread *thread);
// If the thread is interrupted, clears that, throws InterruptedException and returns false. `message` may be
// NULL.
bool thread_check_interrupt(Thread *thread, const char *message);

// Whether waiting busily for another thread can ever pay.
bool threads_can_spin(void);

// The deadline `count` times `unit` nanoseconds from now, or NO_DEADLINE if that is too far off to say.
int64_t deadline_after(int64_t count, int64_t unit);

// Sleeps in the safe state until thread_wake, which may have come before, or for no reason; so the caller
// tests what it waits for in a loop. False once the deadline has passed.
bool thread_block(Thread *thread, int64_t deadline);
// Whether it sleeps in thread_block, and has not been woken. Any OS thread may ask.
bool thread_is_blocked(const Thread *thread);
// Harmless if the thread has ended.
void thread_wake(Thread *thread);

// Thread.sleep. Throws InterruptedException.
bool thread_sleep(Thread *thread, int64_t deadline);
// LockSupport.park and unpark.
void thread_park(Thread *thread, int64_t deadline);
void thread_unpark(Thread *thread);
