// Thread states, and stopping the world.
//
// A thread writes its state and then reads the request; whoever stops the world writes the request and then
// reads the states. With a fence between each write and read, at least one of the two sees the other. States
// change at every native call, so the kernel puts that fence in for them, only when the world is stopped.
#include "runtime/threads/safepoint.h"

#include "runtime/threads/park.h"
#include "runtime/threads/requests.h"
#include "runtime/threads/thread_store.h"

#include <limits.h>
#include <linux/membarrier.h>
#include <sched.h>
#include <sys/syscall.h>
#include <unistd.h>

// Most stops, and most minor collections, are over sooner than a thread could fall asleep and wake.
enum { STOP_SPINS = 200, RESUME_SPINS = 2000 };
enum { WORLD_RUNS, WORLD_STOPS, WORLD_STOPS_WITH_SLEEPERS };

static Lock world = {.rank = RANK_WORLD};
static uint32_t waiting_for_world;
static uint32_t stop_request;
static Thread *lone_thread;
static bool kernel_fences;

void safepoints_start(void)
{
    kernel_fences = syscall(SYS_membarrier, MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED, 0, 0) == 0;
}

static inline void set_state(Thread *thread, ThreadState state)
{
    __atomic_store_n(&thread->state, state, __ATOMIC_RELEASE);
    if (LIKELY(kernel_fences))
        __atomic_signal_fence(__ATOMIC_SEQ_CST);
    else
        __atomic_thread_fence(__ATOMIC_SEQ_CST);
}

static bool stop_is_requested(void)
{
    return __atomic_load_n(&stop_request, __ATOMIC_SEQ_CST) != WORLD_RUNS;
}

void thread_enter_safe(Thread *thread)
{
    check_may_collect();
    set_state(thread, THREAD_SAFE);
    if (UNLIKELY(stop_is_requested()))
        futex_wake(&thread->state, 1);
}

static bool is_running(const Thread *thread)
{
    return __atomic_load_n(&thread->state, __ATOMIC_SEQ_CST) == THREAD_RUNNING;
}

// `self` is NULL if the caller is not running.
static bool stop_all_but(const Thread *self)
{
    bool all_were_safe = true;
    __atomic_store_n(&stop_request, WORLD_STOPS, __ATOMIC_SEQ_CST);
    if (kernel_fences && syscall(SYS_membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED, 0, 0) != 0)
        vm_give_up("the kernel refused a memory barrier");
    for (Thread *each = threads_first(); each != NULL; each = each->next) {
        if (each != self && is_running(each)) {
            __atomic_store_n(&each->stack_limit, 0, __ATOMIC_SEQ_CST);
            all_were_safe = false;
        }
    }
    for (Thread *each = threads_first(); each != NULL; each = each->next) {
        for (int spins = 0; each != self && is_running(each); spins++) {
            if (spins < STOP_SPINS)
                spin_pause();
            else
                futex_wait(&each->state, THREAD_RUNNING, NO_DEADLINE);
        }
    }
    return all_were_safe;
}

static void resume_all(void)
{
    if (__atomic_exchange_n(&stop_request, WORLD_RUNS, __ATOMIC_SEQ_CST) == WORLD_STOPS_WITH_SLEEPERS)
        futex_wake(&stop_request, INT_MAX);
}

static void wait_until_resumed(void)
{
    for (int spins = threads_can_spin() ? RESUME_SPINS : 0; spins > 0; spins--) {
        if (__atomic_load_n(&stop_request, __ATOMIC_RELAXED) != WORLD_STOPS)
            break;
        spin_pause();
    }
    uint32_t seen = WORLD_STOPS;
    if (__atomic_compare_exchange_n(&stop_request, &seen, WORLD_STOPS_WITH_SLEEPERS, false, __ATOMIC_SEQ_CST,
                                    __ATOMIC_SEQ_CST) ||
        seen != WORLD_RUNS)
        futex_wait(&stop_request, WORLD_STOPS_WITH_SLEEPERS, NO_DEADLINE);
}

void world_set_alone(Thread *thread)
{
    if (lone_thread != NULL)
        lone_thread->alone = false;
    if (thread != NULL)
        thread->alone = true;
    __atomic_store_n(&lone_thread, thread, __ATOMIC_SEQ_CST);
}

static bool another_is_alone(const Thread *thread)
{
    const Thread *lone = __atomic_load_n(&lone_thread, __ATOMIC_SEQ_CST);
    return lone != NULL && lone != thread;
}

// Returns with the lock held, and with nothing left to keep the safe thread from running.
static void lock_from_safe(const Thread *thread)
{
    __atomic_fetch_add(&waiting_for_world, 1, __ATOMIC_RELAXED);
    lock_acquire(&world);
    __atomic_fetch_sub(&waiting_for_world, 1, __ATOMIC_RELAXED);
    if (another_is_alone(thread)) {
        stop_all_but(NULL);
        world_set_alone(NULL);
        resume_all();
    }
}

void thread_leave_safe(Thread *thread)
{
    for (;;) {
        set_state(thread, THREAD_RUNNING);
        if (LIKELY(!stop_is_requested() && !another_is_alone(thread)))
            return;
        thread_enter_safe(thread);
        if (stop_is_requested()) {
            wait_until_resumed();
        } else {
            lock_from_safe(thread);
            world_unlock();
        }
    }
}

void safepoint_poll(Thread *thread)
{
    check_may_collect();
    __atomic_store_n(&thread->stack_limit, thread->stack_end, __ATOMIC_SEQ_CST);
    if (stop_is_requested()) {
        thread_enter_safe(thread);
        thread_leave_safe(thread);
    }
    // They are for thread_heed_requests, and this caller may be one that cannot throw.
    if (thread_has_requests(thread))
        __atomic_store_n(&thread->stack_limit, 0, __ATOMIC_SEQ_CST);
}

void world_lock(Thread *thread)
{
    check_may_collect();
    if (lock_try_acquire(&world))
        return;
    thread_enter_safe(thread);
    lock_from_safe(thread);
    thread_leave_safe(thread);
}

void world_lock_from_outside(void)
{
    lock_from_safe(NULL);
}

void world_lock_aside(void)
{
    while (__atomic_load_n(&waiting_for_world, __ATOMIC_RELAXED) != 0)
        sched_yield();
    lock_acquire(&world);
}

void world_unlock(void)
{
    lock_release(&world);
}

bool world_stop_others(Thread *thread)
{
    return stop_all_but(thread);
}

void world_stop(Thread *thread)
{
    world_lock(thread);
    stop_all_but(thread);
}

void world_stop_for_ever(void)
{
    Thread *thread = thread_current();
    if (thread != NULL && is_running(thread))
        world_lock(thread);
    else
        world_lock_from_outside();
    stop_all_but(thread);
}

void world_resume(UNUSED Thread *thread)
{
    resume_all();
    world_unlock();
}
