// Object locks, and the identity hash that shares their header word.
#pragma once

#include "runtime/thread.h"

// The uncontended cases, which the interpreter runs in line: no call, no safepoint. On false, call the full
// form.
bool monitor_try_enter(Thread *thread, Ref object);
bool monitor_try_exit(Thread *thread, Ref object);

// May block, and so move objects.
void monitor_enter(Thread *thread, Ref object);
// Throws IllegalMonitorStateException. On success it keeps any pending exception, and moves nothing.
bool monitor_exit(Thread *thread, Ref object);

// Never throws or moves objects.
int32_t monitor_identity_hash(Thread *thread, Ref object);
