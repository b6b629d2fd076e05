// Threads as C sees them: their memory, their stacks and their list. Only thread_life.c needs this.
#pragma once

#include "runtime/thread.h"

#include <pthread.h>

// All but the last two need the world's lock.
// A safe thread in the list, with no stacks yet. `stack_size` is as -Xss counts, or 0 for the default.
Thread *thread_add(bool daemon, size_t stack_size);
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
size_t thread_c_stack_size(const Thread *thread);
// Blocks until the caller is the last thread that is not a daemon.
void threads_await_others(Thread *thread);
