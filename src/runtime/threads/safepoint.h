// What the files on threads share about stopping the world. The rest is declared in thread.h.
#pragma once

#include "runtime/thread.h"

// Once in each process, while it has one thread: later, the kernel takes milliseconds over it.
void safepoints_start(void);

// Held to change the list of threads, and for as long as the world is stopped. Objects may move in the first.
void world_lock(Thread *thread);
void world_unlock(void);
// For an OS thread that is not yet a Java thread.
void world_lock_from_outside(void);
// For an OS thread of the VM's own, which runs no Java code but needs objects to stay where they are. It lets
// the program's threads go first.
void world_lock_aside(void);
// For the end of the process. Any OS thread may call it, in either state.
void world_stop_for_ever(void);

// The rest need the lock.
// world_stop, after world_lock. Returns whether all the others were safe already.
bool world_stop_others(Thread *thread);
// Sets `alone` in one thread, or with NULL in none. The thread that has it now is the caller or is stopped,
// and so are all the others unless `thread` is NULL. The next of them to run takes it away.
void world_set_alone(Thread *thread);
