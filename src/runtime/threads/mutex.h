// A mutex and a condition for C code, which wait in the safe state. Zeroed ones are ready for use, and may be
// VM_STATE or lie in an arena. The holder may allocate and run Java code. A mutex is not recursive.
#pragma once

#include "heap/lock.h"
#include "runtime/thread.h"

typedef struct {
    Lock lock;
} Mutex;

typedef struct {
    uint32_t broadcasts;
    uint32_t waiters;
} Condition;

// Objects may move.
void mutex_lock(Thread *thread, Mutex *mutex);
void mutex_unlock(Mutex *mutex);

// The caller holds the mutex, and tests its predicate in a loop. Objects may move. Ignores interrupts.
void condition_wait(Thread *thread, Condition *condition, Mutex *mutex);
// The caller holds the mutex.
void condition_broadcast(Condition *condition);
