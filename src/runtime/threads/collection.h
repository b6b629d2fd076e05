// What ties the collector to the threads. thread_allocate and thread_collect are declared in thread.h.
#pragma once

#include "runtime/thread.h"

// Whether collections have left references that the Reference Handler has yet to take. Objects may move.
bool collection_has_references(Thread *thread);
// Blocks until collections have left references for the Reference Handler.
void collection_await_references(Thread *thread);
