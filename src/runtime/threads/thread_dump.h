// Who waits for whom, and the thread dump that SIGQUIT prints.
#pragma once

#include "runtime/thread.h"
#include "util/buffer.h"

// These three need the world stopped.
// The object that the thread is blocked, waiting or parked on, or null.
Ref thread_awaited_object(const Thread *thread);
// The thread that holds the monitor which `thread` waits to enter, or with `synchronizers` also the owner of
// the java.util.concurrent lock that it is parked on. NULL if there is none.
Thread *thread_awaited_owner(const Thread *thread, bool synchronizers);
// Whether following thread_awaited_owner leads back to `thread`.
bool thread_is_deadlocked(const Thread *thread, bool synchronizers);

// For each entry of the thread's stack of locks, the place in its stack trace of the frame that took it; -1
// if the code does not show that. The thread is the caller or is stopped.
int32_t *thread_lock_depths(Arena *arena, const Thread *thread);

// Appends the name and the frames of a thread, which is the caller or is stopped.
void thread_describe(Buffer *text, const Thread *thread);
// Stops the world, and appends every thread and any deadlock.
void threads_describe(Thread *thread, Buffer *text);
// Prints that on stdout, as java does.
void threads_dump(Thread *thread);
