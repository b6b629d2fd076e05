// Locks and sleeps on one 32-bit word. A zeroed word is ready for use, so it may lie in the snapshot.
#pragma once

#include "util/lock_order.h"

#define NO_DEADLINE INT64_MAX

// The clock of deadlines, and of System.nanoTime.
int64_t monotonic_nanoseconds(void);

// Sleeps while `*word` is `expected`, and may wake for no reason. False once the deadline has passed.
bool futex_wait(uint32_t *word, uint32_t expected, int64_t deadline);
void futex_wake(uint32_t *word, int count);

// For short stretches that neither block nor reach a safepoint. For longer ones see runtime/threads/mutex.h.
typedef struct {
    uint32_t word;
    LockRank rank;
} Lock;

bool lock_try_acquire(Lock *lock);
void lock_acquire(Lock *lock);
void lock_release(Lock *lock);

// One turn of a short busy wait.
static inline void spin_pause(void)
{
#if defined(__x86_64__)
    __builtin_ia32_pause();
#endif
}
