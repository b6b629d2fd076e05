// Locks and sleeps on Linux's futexes.
#include "heap/lock.h"

#include <errno.h>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { NANOSECONDS_PER_SECOND = 1000000000, LOCK_SPINS = 40 };
enum { LOCK_FREE, LOCK_HELD, LOCK_CONTENDED };

int64_t monotonic_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * NANOSECONDS_PER_SECOND + now.tv_nsec;
}

bool futex_wait(uint32_t *word, uint32_t expected, int64_t deadline)
{
    int saved_errno = errno;
    struct timespec until = {deadline / NANOSECONDS_PER_SECOND, deadline % NANOSECONDS_PER_SECOND};
    long result = syscall(SYS_futex, word, FUTEX_WAIT_BITSET_PRIVATE, expected,
                          deadline == NO_DEADLINE ? NULL : &until, NULL, FUTEX_BITSET_MATCH_ANY);
    bool in_time = result == 0 || errno == EAGAIN || errno == EINTR;
    errno = saved_errno;
    return in_time;
}

void futex_wake(uint32_t *word, int count)
{
    syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, count, NULL, NULL, 0);
}

static bool take_if_free(Lock *lock)
{
    uint32_t expected = LOCK_FREE;
    return __atomic_compare_exchange_n(&lock->word, &expected, LOCK_HELD, false, __ATOMIC_ACQUIRE,
                                       __ATOMIC_RELAXED);
}

bool lock_try_acquire(Lock *lock)
{
    if (!take_if_free(lock))
        return false;
    lock_order_enter(lock, lock->rank);
    return true;
}

void lock_acquire(Lock *lock)
{
    lock_order_enter(lock, lock->rank);
    for (int spins = 0; spins < LOCK_SPINS; spins++) {
        if (__atomic_load_n(&lock->word, __ATOMIC_RELAXED) == LOCK_FREE && take_if_free(lock))
            return;
        spin_pause();
    }
    while (__atomic_exchange_n(&lock->word, LOCK_CONTENDED, __ATOMIC_ACQUIRE) != LOCK_FREE)
        futex_wait(&lock->word, LOCK_CONTENDED, NO_DEADLINE);
}

void lock_release(Lock *lock)
{
    lock_order_leave(lock);
    if (__atomic_exchange_n(&lock->word, LOCK_FREE, __ATOMIC_RELEASE) == LOCK_CONTENDED)
        futex_wake(&lock->word, 1);
}
