// The contended side of monitors, and wait and notify.
//
// Releasing a contended monitor clears its CONTENDED bit and wakes one sleeper, which competes with
// newcomers. If others still sleep it is that thread's duty to set the bit again, so only one is awake at a
// time.
#include "runtime/threads/monitor.h"

#include "heap/global_handle.h"
#include "runtime/agent_hooks.h"
#include "runtime/exception.h"
#include "runtime/threads/park.h"
#include "runtime/threads/requests.h"
#include "runtime/threads/thread_list.h"
#include "runtime/threads/virtual_thread.h"

#include <stdlib.h>
#include <string.h>

enum { BUCKET_COUNT = 1 << 15, FIRST_LOCK_CAPACITY = 31, LONGEST_BACKOFF = 256 };

// Waiter.queued.
enum { NOT_QUEUED, QUEUED_WAITING, QUEUED_ENTERING, WOKEN_BEFORE_OTHERS };

// Only running threads touch the queues, so the objects that they compare stay still.
typedef struct {
    Lock lock;
    Waiter *entering; // rings, in order of arrival
    Waiter *waiting;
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

static void ring_append(Waiter **ring, Waiter *waiter, uint32_t queued)
{
    if (*ring == NULL)
        *ring = waiter->previous = waiter;
    waiter->next = *ring;
    waiter->previous = (*ring)->previous;
    waiter->previous->next = waiter;
    (*ring)->previous = waiter;
    __atomic_store_n(&waiter->queued, queued, __ATOMIC_SEQ_CST);
}

static void ring_remove(Waiter **ring, Waiter *waiter)
{
    waiter->previous->next = waiter->next;
    waiter->next->previous = waiter->previous;
    if (*ring == waiter)
        *ring = waiter->next != waiter ? waiter->next : NULL;
}

static Waiter *ring_find(Waiter *ring, Ref object)
{
    for (Waiter *each = ring; each != NULL; each = each->next != ring ? each->next : NULL) {
        if (*each->object == object)
            return each;
    }
    return NULL;
}

static uint32_t queue_of(const Waiter *waiter)
{
    return __atomic_load_n(&waiter->queued, __ATOMIC_SEQ_CST);
}

static HeldLock *last_held(const Thread *thread, Ref object)
{
    for (HeldLock *held = thread->lock_top; held-- > thread->locks;) {
        if (held->object == object)
            return held;
    }
    return NULL;
}

// A thread has entries also for the monitor that it is waiting for.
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
static bool queue_to_enter(Thread *thread, Waiter *waiter)
{
    Bucket *bucket = lock_bucket(thread, *waiter->object);
    uint32_t seen = load_word(*waiter->object);
    bool queued = (seen & MONITOR_LOCKED) &&
                  monitor_change_word(thread, monitor_word(*waiter->object), seen, seen | MONITOR_CONTENDED);
    if (queued)
        ring_append(&bucket->entering, waiter, QUEUED_ENTERING);
    lock_release(&bucket->lock);
    return queued;
}

// Either acquires the monitor, or leaves the waiter in the queue to enter, where it may be already.
static bool acquire_or_queue(Thread *thread, Waiter *waiter)
{
    for (uint32_t queued; (queued = queue_of(waiter)) != QUEUED_ENTERING;) {
        if (spin_to_acquire(thread, *waiter->object,
                            MONITOR_LOCKED | (queued == WOKEN_BEFORE_OTHERS ? MONITOR_CONTENDED : 0)))
            return true;
        if (waiter->thread != NULL)
            thread_set_status(thread, STATUS_BLOCKED);
        if (queue_to_enter(thread, waiter)) {
            thread->blocked_count += waiter->thread != NULL;
            break;
        }
    }
    return false;
}

// Acquires the monitor of `thread->blocker`, and returns that object.
static Ref acquire_blocker(Thread *thread, Waiter *waiter)
{
    do {
        while (queue_of(waiter) == QUEUED_ENTERING)
            thread_block(thread, NO_DEADLINE);
        thread_await_resume(thread);
    } while (!acquire_or_queue(thread, waiter));
    Ref object = thread->blocker;
    thread->blocker = 0;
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
    Waiter *next = ring_find(bucket->entering, object);
    // Once it is out of the queue, the waiter may be gone at any moment.
    Thread *sleeper = next != NULL ? next->thread : NULL;
    Ref virtual_thread = next != NULL && sleeper == NULL ? *next->virtual_thread : 0;
    if (next != NULL) {
        ring_remove(&bucket->entering, next);
        bool others = ring_find(bucket->entering, object) != NULL;
        __atomic_store_n(&next->queued, others ? WOKEN_BEFORE_OTHERS : NOT_QUEUED, __ATOMIC_SEQ_CST);
    }
    lock_release(&bucket->lock);
    if (sleeper != NULL)
        thread_wake(sleeper);
    else if (virtual_thread != 0)
        virtual_thread_unblock(virtual_thread);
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

void monitor_reserve_locks(Thread *thread, size_t more)
{
    if ((size_t)(thread->lock_end - thread->lock_top) >= more)
        return;
    size_t count = (size_t)(thread->lock_top - thread->locks);
    size_t capacity = 2 * count + more + FIRST_LOCK_CAPACITY;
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

// Whether the thread may leave its carrier, with `top` as the last of its frames.
static bool may_yield(const Thread *thread, const Frame *top)
{
    const Continuation *continuation = thread->continuation;
    return continuation != NULL && continuation->is_virtual_thread && virtual_threads_take_monitors() &&
           continuation_pinning(thread, continuation, top) == NOT_PINNED;
}

// Gets ready to yield for the monitor of `thread->blocker`. Without the memory for that, it is NULL, and the
// virtual thread blocks its carrier after all.
static Waiter *new_virtual_waiter(Thread *thread, Resumption resumption)
{
    if (!continuation_make_room(thread, resumption)) {
        thread->exception = 0;
        return NULL;
    }
    Waiter *waiter = checked_realloc(NULL, sizeof *waiter);
    *waiter = (Waiter){.object = global_handle_new(thread->blocker),
                       .virtual_thread = global_handle_new(thread->mounted)};
    thread->blocker = 0;
    return waiter;
}

static void free_virtual_waiter(Waiter *waiter)
{
    global_handle_free((Ref *)waiter->object);
    global_handle_free(waiter->virtual_thread);
    free(waiter);
}

// Adds the monitor to the thread's locks. If another thread has it, it also becomes the thread's `blocker`,
// and the result is false.
static bool enter_if_free(Thread *thread, Ref object)
{
    bool reentered = monitor_is_held(thread, object);
    bool is_free = reentered || spin_to_acquire(thread, object, MONITOR_LOCKED);
    if (!is_free)
        thread->blocker = object = tell_agents(thread, MONITOR_ENTERING, object, 0);
    monitor_reserve_locks(thread, 1);
    *thread->lock_top++ = (HeldLock){object, reentered};
    return is_free;
}

static void block_to_enter(Thread *thread)
{
    Ref object = acquire_blocker(thread, &(Waiter){.object = &thread->blocker, .thread = thread});
    tell_agents(thread, MONITOR_ENTERED, object, 0);
}

void monitor_enter(Thread *thread, Ref object)
{
    if (!enter_if_free(thread, object))
        block_to_enter(thread);
}

bool monitor_enter_or_yield(Thread *thread, Ref object, Resumption resumption)
{
    if (enter_if_free(thread, object))
        return true;
    Waiter *waiter = may_yield(thread, thread->frame) ? new_virtual_waiter(thread, resumption) : NULL;
    if (waiter == NULL) {
        block_to_enter(thread);
    } else if (acquire_or_queue(thread, waiter)) {
        free_virtual_waiter(waiter);
    } else {
        virtual_thread_will_block(thread->mounted);
        continuation_yield(thread, resumption, waiter);
        return false;
    }
    return true;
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

// Takes the waiter out of the queue of those who wait, unless a notification has done so.
static void stop_waiting(Thread *thread, Waiter *waiter)
{
    if (queue_of(waiter) != QUEUED_WAITING)
        return;
    Bucket *bucket = lock_bucket(thread, *waiter->object);
    if (queue_of(waiter) == QUEUED_WAITING) {
        ring_remove(&bucket->waiting, waiter);
        waiter->queued = NOT_QUEUED;
        waiter->was_not_notified = true;
    }
    lock_release(&bucket->lock);
}

static void start_waiting(Thread *thread, Waiter *waiter)
{
    Bucket *bucket = lock_bucket(thread, *waiter->object);
    ring_append(&bucket->waiting, waiter, QUEUED_WAITING);
    lock_release(&bucket->lock);
    release(thread, *waiter->object);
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
    thread->blocker = object;
    Waiter *yielding =
        may_yield(thread, thread->frame - 1) ? new_virtual_waiter(thread, resume_after_native(thread)) : NULL;
    if (yielding != NULL) {
        virtual_thread_will_wait(thread->mounted, milliseconds);
        start_waiting(thread, yielding);
        continuation_yield(thread, resume_after_native(thread), yielding);
        return false;
    }
    int64_t deadline =
        milliseconds == 0 ? NO_DEADLINE : deadline_after(milliseconds, NANOSECONDS_PER_MILLISECOND);
    Waiter waiter = {.object = &thread->blocker, .thread = thread};
    thread->waited_count++;
    thread_set_status(thread, milliseconds == 0 ? STATUS_WAITING : STATUS_WAITING_TIMED);
    start_waiting(thread, &waiter);
    while (queue_of(&waiter) == QUEUED_WAITING && !thread_is_interrupted(thread) &&
           thread_block(thread, deadline))
        continue;
    stop_waiting(thread, &waiter);
    tell_agents(thread, MONITOR_WAITED, acquire_blocker(thread, &waiter),
                waiter.was_not_notified && !thread_is_interrupted(thread));
    return !waiter.was_not_notified || thread_check_interrupt(thread, NULL);
}

// The JDK gives a carrier the interrupt flag of its virtual thread, and clears both itself.
bool monitor_try_to_go_on(Thread *thread, Waiter *waiter, bool *was_interrupted)
{
    stop_waiting(thread, waiter);
    if (!acquire_or_queue(thread, waiter)) {
        virtual_thread_will_block(thread->mounted);
        return false;
    }
    *was_interrupted = waiter->was_not_notified && thread_is_interrupted(thread);
    free_virtual_waiter(waiter);
    return true;
}

// The notified threads sleep on, now in the queue to enter, until the caller releases the monitor.
bool monitor_notify(Thread *thread, Ref object, bool all)
{
    if (!monitor_is_held(thread, object))
        return throw_not_owner(thread);
    if (load_word(object) >> MONITOR_HASH_SHIFT == 0) // waiting would have given it a hash
        return true;
    Bucket *bucket = lock_bucket(thread, object);
    for (Waiter *waiter = ring_find(bucket->waiting, object); waiter != NULL;) {
        ring_remove(&bucket->waiting, waiter);
        if (waiter->thread != NULL)
            thread_set_status(waiter->thread, STATUS_BLOCKED);
        else
            virtual_thread_notify(*waiter->virtual_thread);
        ring_append(&bucket->entering, waiter, QUEUED_ENTERING);
        __atomic_fetch_or(monitor_word(object), MONITOR_CONTENDED, __ATOMIC_SEQ_CST);
        waiter = all ? ring_find(bucket->waiting, object) : NULL;
    }
    lock_release(&bucket->lock);
    return true;
}
