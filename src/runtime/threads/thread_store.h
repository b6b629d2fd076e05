// Threads as C sees them: their memory, their stacks and their list. Only this folder needs it.
#pragma once

#include "runtime/threads/thread_list.h"

#include <pthread.h>

// Every Thread is the start of one of these. The rest concerns this folder alone.
typedef struct {
    Thread thread;
    char *range; // see stacks.c
    size_t range_size;
    uint32_t requests;                               // see requests.c
    int64_t status_since, blocked_time, waited_time; // see thread_delays; in nanoseconds
    Ref *thrown_in;                                  // a global handle, or NULL
} ThreadRecord;

static inline ThreadRecord *thread_record(Thread *thread)
{
    return (ThreadRecord *)thread;
}

// The first five need the world's lock.
// A safe thread in the list, with no stacks yet. `stack_size` is as -Xss counts, or 0 for the default.
Thread *thread_add(bool daemon, bool is_virtual, size_t stack_size);
// Takes it out of the list, for good.
void thread_remove(Thread *thread);
// False if the system has no room for them.
bool thread_map_stacks(Thread *thread);
// Maps its stacks and starts an OS thread that runs `body(thread)`. False if the system refuses.
bool thread_launch(Thread *thread, void *(*body)(void *thread));
// Whether the main thread is the only one ever to have had an OS thread.
bool threads_only_main_has_run(void);

// Ties `thread` to the calling OS thread, or with NULL unties it.
void thread_bind(Thread *thread, size_t c_stack_left);
// Blocks until the caller is the last thread that is not a daemon.
void threads_await_others(Thread *thread);
