// Finds threads that wait for each other in a circle, and reports who waits for whom.
#pragma once

#include "runtime/thread.h"

// For observer.thread_blocking: the thread is safe, and about to sleep. The last thread to join a circle
// finds it.
void deadlock_check(Thread *thread);
bool deadlock_was_found(void);
