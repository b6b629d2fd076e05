// Locks that a thread waits for in the safe state.
#include "runtime/threads/mutex.h"

#include <limits.h>

void mutex_lock(Thread *thread, Mutex *mutex)
{
    check_may_collect();
    if (mutex->lock.rank == RANK_TABLE) // it is a zeroed one
        mutex->lock.rank = RANK_MUTEX;
    if (lock_try_acquire(&mutex->lock))
        return;
    thread_enter_safe(thread);
    lock_acquire(&mutex->lock);
    thread_leave_safe(thread);
}

void mutex_unlock(Mutex *mutex)
{
    lock_release(&mutex->lock);
}

void condition_wait(Thread *thread, Condition *condition, Mutex *mutex)
{
    uint32_t broadcasts = condition->broadcasts;
    condition->waiters++;
    mutex_unlock(mutex);
    thread_enter_safe(thread);
    futex_wait(&condition->broadcasts, broadcasts, NO_DEADLINE);
    lock_acquire(&mutex->lock);
    thread_leave_safe(thread);
    condition->waiters--;
}

void condition_broadcast(Condition *condition)
{
    if (condition->waiters == 0)
        return;
    __atomic_fetch_add(&condition->broadcasts, 1, __ATOMIC_RELEASE);
    futex_wake(&condition->broadcasts, INT_MAX);
}
