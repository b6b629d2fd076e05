// Raw monitors, with which agents guard their own data. Any OS thread may use one, even before the boot.
//
// A suspended thread never acquires one. A debugger counts on that: it takes its own locks, suspends the
// program's threads, and must then be able to take those locks again.
#include "native/jvmti/env.h"
#include "runtime/threads/park.h"
#include "runtime/threads/requests.h"

#include <errno.h>
#include <pthread.h>

typedef struct Waiter {
    struct Waiter *next;
    bool notified;
} Waiter;

struct _jrawMonitorID {
    pthread_mutex_t mutex; // guards the rest, and is never held for long
    pthread_cond_t released, notification;
    pthread_t owner;
    unsigned depth; // 0 while nobody owns it
    Waiter *waiters;
};

static bool is_owned(jrawMonitorID monitor)
{
    return monitor->depth > 0 && pthread_equal(monitor->owner, pthread_self());
}

static void unlock(const jrawMonitorID *monitor)
{
    pthread_mutex_unlock(&(*monitor)->mutex);
}

// The monitor's mutex is held until the end of the function.
#define LOCK(monitor)                                                                                        \
    REQUIRE((monitor) != NULL, INVALID_MONITOR);                                                             \
    pthread_mutex_lock(&(monitor)->mutex);                                                                   \
    __attribute__((cleanup(unlock), unused)) jrawMonitorID locked = (monitor)

// The callbacks of a collection run on a thread that is not safe, and that must not stop here.
static void acquire(jrawMonitorID monitor, unsigned depth)
{
    Thread *thread = thread_current();
    for (;;) {
        if (thread != NULL && thread->state == THREAD_SAFE && thread_is_suspended(thread)) {
            pthread_cond_signal(&monitor->released); // the last signal may have come to this thread
            pthread_mutex_unlock(&monitor->mutex);
            thread_leave_safe(thread);
            thread_await_resume(thread);
            thread_enter_safe(thread);
            pthread_mutex_lock(&monitor->mutex);
        } else if (monitor->depth > 0) {
            pthread_cond_wait(&monitor->released, &monitor->mutex);
        } else {
            break;
        }
    }
    monitor->owner = pthread_self();
    monitor->depth = depth;
}

JVMTI_FUNCTION(CreateRawMonitor, const char *name, jrawMonitorID *result)
{
    NOT_NULL(name && result);
    *result = NEW_RESULT(struct _jrawMonitorID, 1);
    **result = (struct _jrawMonitorID){PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER,
                                       PTHREAD_COND_INITIALIZER, .depth = 0};
    return OK;
}

JVMTI_FUNCTION(DestroyRawMonitor, jrawMonitorID monitor)
{
    {
        LOCK(monitor);
        REQUIRE((monitor->depth == 0 || is_owned(monitor)) && monitor->waiters == NULL, NOT_MONITOR_OWNER);
    }
    free(monitor);
    return OK;
}

JVMTI_FUNCTION(RawMonitorEnter, jrawMonitorID monitor)
{
    LOCK(monitor);
    if (is_owned(monitor))
        monitor->depth++;
    else
        acquire(monitor, 1);
    return OK;
}

JVMTI_FUNCTION(RawMonitorExit, jrawMonitorID monitor)
{
    LOCK(monitor);
    REQUIRE(is_owned(monitor), NOT_MONITOR_OWNER);
    if (--monitor->depth == 0)
        pthread_cond_signal(&monitor->released);
    return OK;
}

static Waiter **link_to(jrawMonitorID monitor, const Waiter *waiter)
{
    Waiter **link = &monitor->waiters;
    while (*link != waiter)
        link = &(*link)->next;
    return link;
}

// An interrupt does not end the wait, and stays pending for the thread's Java code.
JVMTI_FUNCTION(RawMonitorWait, jrawMonitorID monitor, jlong milliseconds)
{
    enum { NANOSECONDS_PER_SECOND = 1000000000 };
    LOCK(monitor);
    REQUIRE(is_owned(monitor), NOT_MONITOR_OWNER);
    int64_t end = milliseconds > 0 ? deadline_after(milliseconds, NANOSECONDS_PER_MILLISECOND) : NO_DEADLINE;
    struct timespec deadline = {end / NANOSECONDS_PER_SECOND, end % NANOSECONDS_PER_SECOND};
    Waiter waiter = {0};
    *link_to(monitor, NULL) = &waiter;
    unsigned depth = monitor->depth;
    monitor->depth = 0;
    pthread_cond_signal(&monitor->released);
    while (!waiter.notified && pthread_cond_clockwait(&monitor->notification, &monitor->mutex,
                                                      CLOCK_MONOTONIC, &deadline) != ETIMEDOUT)
        continue;
    *link_to(monitor, &waiter) = waiter.next;
    acquire(monitor, depth);
    return OK;
}

static jvmtiError notify(jrawMonitorID monitor, size_t count)
{
    LOCK(monitor);
    REQUIRE(is_owned(monitor), NOT_MONITOR_OWNER);
    for (Waiter *waiter = monitor->waiters; waiter != NULL && count > 0; waiter = waiter->next) {
        count -= !waiter->notified;
        waiter->notified = true;
    }
    pthread_cond_broadcast(&monitor->notification);
    return OK;
}

JVMTI_FUNCTION(RawMonitorNotify, jrawMonitorID monitor)
{
    return notify(monitor, 1);
}

JVMTI_FUNCTION(RawMonitorNotifyAll, jrawMonitorID monitor)
{
    return notify(monitor, SIZE_MAX);
}
