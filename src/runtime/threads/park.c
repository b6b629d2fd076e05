// Sleeping and waking. Monitors, park, sleep and interrupts all use one word for each thread.
#include "runtime/threads/park.h"

#include "runtime/exception.h"
#include "runtime/jdk/jdk.h"
#include "runtime/object.h"
#include "runtime/observer.h"
#include "runtime/threads/requests.h"
#include "runtime/threads/thread_store.h"
#include "runtime/threads/virtual_thread.h"
#include "util/machine.h"

#include <sched.h>

enum { AWAKE, WOKEN, ASLEEP };

// A wake-up that comes within microseconds is far cheaper to wait for than to sleep for. A thread spins for
// longer after each spin that succeeds, and for less after each that fails.
enum { FEWEST_SPINS = 16, MOST_SPINS = 2048, FULL_SPIN_PERIOD = 64 };

bool threads_time_delays;

static int32_t *status_field(const Thread *thread)
{
    Ref holder = thread->object != 0 ? jdk_thread_holder(thread->object) : 0;
    return holder != 0 ? &OBJECT_FIELD(int32_t, holder, jdk.holder_status) : NULL;
}

ThreadStatus thread_status(const Thread *thread)
{
    if (thread->object == 0 && thread->mounted != 0) // see thread_view
        return virtual_thread_status(thread->mounted);
    const int32_t *field = status_field(thread);
    return field != NULL ? (ThreadStatus)__atomic_load_n(field, __ATOMIC_ACQUIRE) : STATUS_RUNNABLE;
}

// Adds the time since the status last changed to the total for that status.
static void count_delay(const Thread *thread)
{
    ThreadRecord *record = thread_record((Thread *)thread);
    int64_t now = monotonic_nanoseconds();
    if (thread_status(thread) == STATUS_BLOCKED)
        record->blocked_time += now - record->status_since;
    else if (thread_status(thread) > STATUS_RUNNABLE)
        record->waited_time += now - record->status_since;
    record->status_since = now;
}

ThreadDelays thread_delays(const Thread *thread)
{
    if (!threads_time_delays)
        return (ThreadDelays){-1, -1};
    count_delay(thread);
    const ThreadRecord *record = thread_record((Thread *)thread);
    return (ThreadDelays){record->blocked_time / NANOSECONDS_PER_MILLISECOND,
                          record->waited_time / NANOSECONDS_PER_MILLISECOND};
}

void thread_reset_delays(Thread *thread)
{
    ThreadRecord *record = thread_record(thread);
    record->blocked_time = record->waited_time = 0;
    record->status_since = monotonic_nanoseconds();
}

void thread_set_status(const Thread *thread, ThreadStatus status)
{
    if (UNLIKELY(threads_time_delays))
        count_delay(thread);
    int32_t *field = status_field(thread);
    if (field != NULL)
        __atomic_store_n(field, (int32_t)status, __ATOMIC_RELEASE);
}

bool thread_is_interrupted(const Thread *thread)
{
    return thread->object != 0 &&
           __atomic_load_n(&OBJECT_FIELD(uint8_t, thread->object, jdk.thread_interrupted), __ATOMIC_SEQ_CST);
}

bool thread_check_interrupt(Thread *thread, const char *message)
{
    if (!thread_is_interrupted(thread))
        return true;
    __atomic_store_n(&OBJECT_FIELD(uint8_t, thread->object, jdk.thread_interrupted), 0, __ATOMIC_SEQ_CST);
    return thread_heed_requests(thread) && // Thread.stop interrupts too
           throw_new(thread, "java/lang/InterruptedException", message != NULL ? "%s" : NULL, message);
}

bool threads_can_spin(void)
{
    static int processors;
    int count = __atomic_load_n(&processors, __ATOMIC_RELAXED);
    if (count == 0) {
        count = machine_processors();
        __atomic_store_n(&processors, count, __ATOMIC_RELAXED);
    }
    return count > 1;
}

int64_t deadline_after(int64_t count, int64_t unit)
{
    int64_t deadline = 0;
    if (__builtin_mul_overflow(count, unit, &deadline) ||
        __builtin_add_overflow(deadline, monotonic_nanoseconds(), &deadline))
        return NO_DEADLINE;
    return deadline;
}

static void spin_until_woken(Thread *thread)
{
    uint32_t limit = ++thread->block_count % FULL_SPIN_PERIOD == 0 ? MOST_SPINS : thread->spin_limit;
    for (uint32_t spins = 0; spins < limit; spins++) {
        if (__atomic_load_n(&thread->wakeups, __ATOMIC_RELAXED) == WOKEN) {
            thread->spin_limit = MOST_SPINS;
            return;
        }
        spin_pause();
    }
    thread->spin_limit = thread->spin_limit / 4 + FEWEST_SPINS;
}

bool thread_block(Thread *thread, int64_t deadline)
{
    thread_enter_safe(thread);
    if (threads_can_spin())
        spin_until_woken(thread);
    uint32_t expected = AWAKE;
    if (__atomic_compare_exchange_n(&thread->wakeups, &expected, ASLEEP, false, __ATOMIC_SEQ_CST,
                                    __ATOMIC_SEQ_CST)) {
        OBSERVE(thread_blocking, thread);
        futex_wait(&thread->wakeups, ASLEEP, deadline);
    }
    __atomic_store_n(&thread->wakeups, AWAKE, __ATOMIC_SEQ_CST);
    thread_leave_safe(thread);
    return deadline == NO_DEADLINE || monotonic_nanoseconds() < deadline;
}

bool thread_is_blocked(const Thread *thread)
{
    return __atomic_load_n(&thread->wakeups, __ATOMIC_SEQ_CST) == ASLEEP;
}

void thread_wake(Thread *thread)
{
    if (__atomic_exchange_n(&thread->wakeups, WOKEN, __ATOMIC_SEQ_CST) == ASLEEP)
        futex_wake(&thread->wakeups, 1);
}

bool thread_sleep(Thread *thread, int64_t deadline)
{
    thread->waited_count++;
    thread_set_status(thread, STATUS_SLEEPING);
    while (!thread_is_interrupted(thread) && thread_block(thread, deadline))
        continue;
    thread_set_status(thread, STATUS_RUNNABLE);
    return thread_check_interrupt(thread, "sleep interrupted");
}

static bool park_is_over(Thread *thread)
{
    return __atomic_exchange_n(&thread->permit, 0, __ATOMIC_SEQ_CST) != 0 || thread_is_interrupted(thread);
}

void thread_park(Thread *thread, int64_t deadline)
{
    if (park_is_over(thread) || (deadline != NO_DEADLINE && deadline <= monotonic_nanoseconds()))
        return;
    thread->waited_count++;
    thread_set_status(thread, deadline == NO_DEADLINE ? STATUS_PARKED : STATUS_PARKED_TIMED);
    while (thread_block(thread, deadline) && !park_is_over(thread))
        continue;
    thread_set_status(thread, STATUS_RUNNABLE);
}

void thread_unpark(Thread *thread)
{
    if (__atomic_exchange_n(&thread->permit, 1, __ATOMIC_SEQ_CST) == 0)
        thread_wake(thread);
}
