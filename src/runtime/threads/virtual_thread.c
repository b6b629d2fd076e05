// Keeps to the protocol of VirtualThread's fields, and finds a virtual thread's frames for those who ask.
#include "runtime/threads/virtual_thread.h"

#include "heap/global_handle.h"
#include "runtime/jdk/jdk.h"
#include "runtime/object.h"
#include "runtime/threads/continuation.h"
#include "runtime/threads/thread_list.h"
#include "util/list.h"

enum { VIRTUAL_NEW = 0, VIRTUAL_SUSPENDED_BIT = 1 << 8 };

bool virtual_threads_are_bound;

static struct {
    Lock lock;
    LIST(GlobalHandle) threads;
    Thread *taker; // while it sleeps
} unblocked;

bool virtual_threads_take_monitors(void)
{
    return jdk.virtual_is_listed != 0;
}

static int32_t *state_of(Ref virtual_thread)
{
    return &OBJECT_FIELD(int32_t, virtual_thread, jdk.virtual_state);
}

void virtual_thread_will_block(Ref virtual_thread)
{
    __atomic_store_n(state_of(virtual_thread), VIRTUAL_BLOCKING, __ATOMIC_SEQ_CST);
}

void virtual_thread_will_wait(Ref virtual_thread, int64_t milliseconds)
{
    OBJECT_FIELD(uint8_t, virtual_thread, jdk.virtual_notified) = false;
    OBJECT_FIELD(int64_t, virtual_thread, jdk.virtual_timeout) = milliseconds;
    __atomic_store_n(state_of(virtual_thread), milliseconds == 0 ? VIRTUAL_WAITING : VIRTUAL_TIMED_WAITING,
                     __ATOMIC_SEQ_CST);
}

// One that has not finished yielding is in neither state, and the JDK then sees the flag.
void virtual_thread_notify(Ref virtual_thread)
{
    __atomic_store_n(&OBJECT_FIELD(uint8_t, virtual_thread, jdk.virtual_notified), true, __ATOMIC_SEQ_CST);
    if (!__sync_bool_compare_and_swap(state_of(virtual_thread), VIRTUAL_WAIT, VIRTUAL_BLOCKED))
        __sync_bool_compare_and_swap(state_of(virtual_thread), VIRTUAL_TIMED_WAIT, VIRTUAL_BLOCKED);
}

void virtual_thread_unblock(Ref virtual_thread)
{
    GlobalHandle handle = global_handle_new(virtual_thread);
    lock_acquire(&unblocked.lock);
    LIST_ADD(unblocked.threads) = handle;
    Thread *taker = unblocked.taker;
    lock_release(&unblocked.lock);
    if (taker != NULL)
        thread_wake(taker);
}

// The JDK wants a list, linked through the threads' own fields, which only the caller ever touches.
Ref virtual_thread_take_unblocked(Thread *thread)
{
    Ref first = 0;
    while (first == 0) {
        lock_acquire(&unblocked.lock);
        while (unblocked.threads.count > 0) {
            GlobalHandle handle = unblocked.threads.items[--unblocked.threads.count];
            if (!OBJECT_FIELD(uint8_t, *handle, jdk.virtual_is_listed)) {
                OBJECT_FIELD(uint8_t, *handle, jdk.virtual_is_listed) = true;
                object_set_ref(*handle, jdk.virtual_next, first);
                first = *handle;
            }
            global_handle_free(handle);
        }
        unblocked.taker = first == 0 ? thread : NULL;
        lock_release(&unblocked.lock);
        if (first == 0)
            thread_block(thread, NO_DEADLINE);
    }
    return first;
}

ThreadStatus virtual_thread_status(Ref virtual_thread)
{
    switch (*state_of(virtual_thread) & ~VIRTUAL_SUSPENDED_BIT) {
    case VIRTUAL_PARKED:
        return STATUS_PARKED;
    case VIRTUAL_TIMED_PARKED:
        return STATUS_PARKED_TIMED;
    case VIRTUAL_BLOCKED:
        return STATUS_BLOCKED;
    case VIRTUAL_WAIT:
        return STATUS_WAITING;
    case VIRTUAL_TIMED_WAIT:
        return STATUS_WAITING_TIMED;
    default:
        return STATUS_RUNNABLE;
    }
}

static const Thread *carrier_view(Arena *arena, const Thread *carrier)
{
    const Continuation *carried = carrier->continuation;
    while (carried != NULL && !carried->is_virtual_thread)
        carried = carried->outer;
    if (carried == NULL)
        return carrier;
    Thread *view = arena_copy(arena, carrier, sizeof *carrier);
    view->frame = carried->base;
    view->floor = NULL;
    view->lock_top = view->locks + carried->lock_count;
    view->mounted = view->blocker = 0;
    return view;
}

const Thread *thread_view(Arena *arena, Ref object)
{
    if (object_class(object) != jdk.virtual_thread_class) {
        const Thread *thread = thread_of_object(object);
        return thread != NULL ? carrier_view(arena, thread) : NULL;
    }
    for (const Thread *each = threads_first(); each != NULL; each = each->next) {
        if (each->mounted == object && each->floor != NULL)
            return each;
    }
    if (*state_of(object) == VIRTUAL_NEW || *state_of(object) == VIRTUAL_TERMINATED)
        return NULL;
    Thread *view = continuation_view(arena, object_get_ref(object, jdk.virtual_continuation));
    view->mounted = object;
    return view;
}
