// The contended side of monitors, and wait and notify.
//
// Releasing a contended monitor clears its CONTENDED bit and wakes one sleeper, which competes with
// newcomers. If others still sleep it is that thread's duty to set the bit again, so only one is awake at a
// time.
#include "runtime/threads/monitor.h"

#include "runtime/agent_hooks.h"
#include "runtime/exception.h"
#include "runtime/threads/park.h"
#include "runtime/threads/requests.h"
#include "runtime/threads/thread_list.h"

#include <stdlib.h>
#include <string.h>

enum { BUCKET_COUNT = 512, FIRST_LOCK_CAPACITY = 31, LONGEST_BACKOFF = 256 };

// Thread.queued.
enum { NOT_QUEUED, QUEUED_WAITING, QUEUED_ENTERING, WOKEN_BEFORE_OTHERS };

// Only running threads touch the queues, so the objects that they compare stay still.
typedef struct {
    Lock lock;
    Thread *entering; // rings, in order of arrival
    Thread *waiting;
} Bucket;

static Bucket buckets[BUCKET_COUNT];

// Marsaglia's xorshift.
static uint32_t next_hash(Thread *thread)
{
    uint32_t state = thread->hash_seed;
    do {
        state ^= state << 13;
        state ^= state >> 17;
        state ^= state << 5;
    } while (state >> MONITOR_HASH_SHIFT == 0);
    thread->hash_seed = state;
    return state >> MONITOR_HASH_SHIFT;
}

static uint32_t load_word(Ref object)
{
    return __atomic_load_n(monitor_word(object), __ATOMIC_RELAXED);
}

int32_t monitor_identity_hash(Thread *thread, Ref object)
{
    for (;;) {
        uint32_t seen = load_word(object);
        if (seen >> MONITOR_HASH_SHIFT != 0)
            return (int32_t)(seen >> MONITOR_HASH_SHIFT);
        monitor_change_word(thread, monitor_word(object), seen,
                            seen | next_hash(thread) << MONITOR_HASH_SHIFT);
    }
}

static Bucket *lock_bucket(Thread *thread, Ref object)
{
    Bucket *bucket = &buckets[monitor_identity_hash(thread, object) % BUCKET_COUNT];
    lock_acquire(&bucket->lock);
    return bucket;
}

static void ring_append(Thread **ring, Thread *thread, uint32_t queued)
{
    if (*ring == NULL)
        *ring = thread->previous_queued = thread;
    thread->next_queued = *ring;
    thread->previous_queued = (*ring)->previous_queued;
    thread->previous_queued->next_queued = thread;
    (*ring)->previous_queued = thread;
    __atomic_store_n(&thread->queued, queued, __ATOMIC_SEQ_CST);
}

static void ring_remove(Thread **ring, Thread *thread)
{
    thread->previous_queued->next_queued = thread->next_queued;
    thread->next_queued->previous_queued = thread->previous_queued;
    if (*ring == thread)
        *ring = thread->next_queued != thread ? thread->next_queued : NULL;
}

static Thread *ring_find(Thread *ring, Ref object)
{
    for (Thread *each = ring; each != NULL; each = each->next_queued != ring ? each->next_queued : NULL) {
        if (each->blocker == object)
            return each;
    }
    return NULL;
}

static uint32_t queue_of(const Thread *thread)
{
    return __atomic_load_n(&thread->queued, __ATOMIC_SEQ_CST);
}

static HeldLock *last_held(const Thread *thread, Ref object)
{
    for (HeldLock *held = thread->lock_top; held-- > thread->locks;) {
        if (held->object == object)
            return held;
    }
    return NULL;
}

// A thread that waits keeps its entries for the monitor that it has let go of.
bool monitor_is_held(const Thread *thread, Ref object)
{
    return (load_word(object) & MONITOR_LOCKED) && thread->blocker != object &&
           last_held(thread, object) != NULL;
}

Thread *monitor_owner(Ref object)
{
    Thread *each = threads_first();
    while (each != NULL && !monitor_is_held(each, object))
        each = each->next;
    return each;
}

static bool try_acquire(const Thread *thread, Ref object, uint32_t bits)
{
    uint32_t seen = load_word(object);
    return !(seen & MONITOR_LOCKED) && monitor_change_word(thread, monitor_word(object), seen, seen | bits);
}

static bool spin_to_acquire(const Thread *thread, Ref object, uint32_t bits)
{
    for (int pauses = 1; !try_acquire(thread, object, bits); pauses *= 2) {
        if (pauses > LONGEST_BACKOFF || !threads_can_spin())
            return false;
        for (int i = 0; i < pauses; i++)
            spin_pause();
    }
    return true;
}

// False if the monitor has been released meanwhile.
static bool queue_to_enter(Thread *thread)
{
    Bucket *bucket = lock_bucket(thread, thread->blocker);
    uint32_t seen = load_word(thread->blocker);
    bool queued = (seen & MONITOR_LOCKED) &&
                  monitor_change_word(thread, monitor_word(thread->blocker), seen, seen | MONITOR_CONTENDED);
    if (queued)
        ring_append(&bucket->entering, thread, QUEUED_ENTERING);
    lock_release(&bucket->lock);
    return queued;
}

// Acquires the monitor of `thread->blocker`, for which the thread may already be queued, and returns that
// object.
static Ref acquire_blocker(Thread *thread)
{
    for (;;) {
        while (queue_of(thread) == QUEUED_ENTERING)
            thread_block(thread, NO_DEADLINE);
        thread_await_resume(thread);
        uint32_t bits = MONITOR_LOCKED | (queue_of(thread) == WOKEN_BEFORE_OTHERS ? MONITOR_CONTENDED : 0);
        if (spin_to_acquire(thread, thread->blocker, bits))
            break;
        thread_set_status(thread, STATUS_BLOCKED);
        if (queue_to_enter(thread))
            thread->blocked_count++;
    }
    Ref object = thread->blocker;
    thread->blocker = 0;
    thread->queued = NOT_QUEUED;
    thread_set_status(thread, STATUS_RUNNABLE);
    return object;
}

static void release(Thread *thread, Ref object)
{
    for (uint32_t seen = load_word(object); !(seen & MONITOR_CONTENDED); seen = load_word(object)) {
        if (monitor_change_word(thread, monitor_word(object), seen, seen - MONITOR_LOCKED))
            return;
    }
    Bucket *bucket = lock_bucket(thread, object);
    __atomic_fetch_and(monitor_word(object), ~(uint32_t)(MONITOR_LOCKED | MONITOR_CONTENDED),
                       __ATOMIC_SEQ_CST);
    Thread *next = ring_find(bucket->entering, object);
    if (next != NULL) {
        ring_remove(&bucket->entering, next);
        bool others = ring_find(bucket->entering, object) != NULL;
        __atomic_store_n(&next->queued, others ? WOKEN_BEFORE_OTHERS : NOT_QUEUED, __ATOMIC_SEQ_CST);
    }
    lock_release(&bucket->lock);
    if (next != NULL)
        thread_wake(next);
}

void monitor_reset_locks(Thread *thread)
{
    static HeldLock null_entry;
    thread->locks = thread->lock_top = thread->lock_end = &null_entry + 1;
}

static void free_locks(const Thread *thread)
{
    if (thread->lock_end != thread->locks)
        free(thread->locks - 1);
}

static void grow_locks(Thread *thread)
{
    size_t count = (size_t)(thread->lock_top - thread->locks);
    size_t capacity = count == 0 ? FIRST_LOCK_CAPACITY : 2 * count + 1;
    HeldLock *memory = calloc(capacity + 1, sizeof(HeldLock));
    if (memory == NULL)
        vm_give_up("no memory for a thread's %zu locks", capacity);
    memcpy(memory + 1, thread->locks, count * sizeof(HeldLock));
    free_locks(thread);
    thread->locks = memory + 1;
    thread->lock_top = thread->locks + count;
    thread->lock_end = thread->locks + capacity;
}

// Returns the object, which may have moved.
static Ref tell_agents(Thread *thread, MonitorEvent event, Ref object, int64_t detail)
{
    return agent_hooks.monitor != NULL ? agent_hooks.monitor(thread, event, object, detail) : object;
}

void monitor_enter(Thread *thread, Ref object)
{
    if (thread->lock_top == thread->lock_end)
        grow_locks(thread);
    bool reentered = monitor_is_held(thread, object);
    bool contends = !reentered && !try_acquire(thread, object, MONITOR_LOCKED);
    if (contends) {
        thread->blocker = tell_agents(thread, MONITOR_ENTERING, object, 0);
        object = acquire_blocker(thread);
    }
    *thread->lock_top++ = (HeldLock){object, reentered};
    if (contends)
        tell_agents(thread, MONITOR_ENTERED, object, 0);
}

static bool throw_not_owner(Thread *thread)
{
    return throw_new(thread, "java/lang/IllegalMonitorStateException", "current thread is not owner");
}

bool monitor_exit(Thread *thread, Ref object)
{
    HeldLock *held = last_held(thread, object);
    if (held == NULL)
        return throw_new(thread, "java/lang/IllegalMonitorStateException", NULL);
    if (!held->reentered)
        release(thread, object);
    thread->lock_top--;
    memmove(held, held + 1, (size_t)(thread->lock_top - held) * sizeof(HeldLock));
    return true;
}

void monitor_exit_all(Thread *thread)
{
    while (thread->lock_top > thread->locks)
        monitor_exit(thread, thread->lock_top[-1].object);
    free_locks(thread);
    monitor_reset_locks(thread);
}

// False if a notification has come first.
static bool stop_waiting(Thread *thread)
{
    Bucket *bucket = lock_bucket(thread, thread->blocker);
    bool waiting = queue_of(thread) == QUEUED_WAITING;
    if (waiting) {
        ring_remove(&bucket->waiting, thread);
        thread->queued = NOT_QUEUED;
    }
    lock_release(&bucket->lock);
    return waiting;
}

// JLS 17.2.1. A thread that is both notified and interrupted returns normally, so the notification is not
// lost.
bool monitor_wait(Thread *thread, Ref object, int64_t milliseconds)
{
    if (!monitor_is_held(thread, object))
        return throw_not_owner(thread);
    object = tell_agents(thread, MONITOR_WAITING, object, milliseconds);
    if (!thread_check_interrupt(thread, NULL))
        return false;
    int64_t deadline =
        milliseconds == 0 ? NO_DEADLINE : deadline_after(milliseconds, NANOSECONDS_PER_MILLISECOND);
    thread->waited_count++;
    thread->blocker = object;
    thread_set_status(thread, milliseconds == 0 ? STATUS_WAITING : STATUS_WAITING_TIMED);
    Bucket *bucket = lock_bucket(thread, object);
    ring_append(&bucket->waiting, thread, QUEUED_WAITING);
    lock_release(&bucket->lock);
    release(thread, object);

    while (queue_of(thread) == QUEUED_WAITING && !thread_is_interrupted(thread) &&
           thread_block(thread, deadline))
        continue;
    bool notified = queue_of(thread) != QUEUED_WAITING || !stop_waiting(thread);
    tell_agents(thread, MONITOR_WAITED, acquire_blocker(thread), !notified && !thread_is_interrupted(thread));
    return notified || thread_check_interrupt(thread, NULL);
}

// The notified threads sleep on, now in the queue to enter, until the caller releases the monitor.
bool monitor_notify(Thread *thread, Ref object, bool all)
{
    if (!monitor_is_held(thread, object))
        return throw_not_owner(thread);
    if (load_word(object) >> MONITOR_HASH_SHIFT == 0) // waiting would have given it a hash
        return true;
    Bucket *bucket = lock_bucket(thread, object);
    for (Thread *waiter = ring_find(bucket->waiting, object); waiter != NULL;) {
        ring_remove(&bucket->waiting, waiter);
        thread_set_status(waiter, STATUS_BLOCKED);
        ring_append(&bucket->entering, waiter, QUEUED_ENTERING);
        __atomic_fetch_or(monitor_word(object), MONITOR_CONTENDED, __ATOMIC_SEQ_CST);
        waiter = all ? ring_find(bucket->waiting, object) : NULL;
    }
    lock_release(&bucket->lock);
    return true;
}
