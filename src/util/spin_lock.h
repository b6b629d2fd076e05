// A lock in one zeroed int, for a few instructions' work that never blocks.
#pragma once

#include "util/lock_order.h"

#include <sched.h>

static inline void spin_lock(int *lock) // NOLINT(readability-non-const-parameter): the builtin writes it
{
    lock_order_enter(lock, RANK_SPIN);
    while (__atomic_exchange_n(lock, 1, __ATOMIC_ACQUIRE) != 0)
        sched_yield();
}

static inline void spin_unlock(int *lock) // NOLINT(readability-non-const-parameter)
{
    __atomic_store_n(lock, 0, __ATOMIC_RELEASE);
    lock_order_leave(lock);
}
