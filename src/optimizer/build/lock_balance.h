// Structured locking (JVMS 2.11.10): a method that ends while it holds a monitor that it entered throws
// IllegalMonitorStateException. Compilers' code cannot, so only other code pays for the check.
#pragma once

#include "classfile/flow.h"
#include "runtime/thread.h"

// Whether the code provably exits as many monitors as it enters, however it ends.
bool locks_are_balanced(const Flow *flow);

static inline int32_t locks_held(const Thread *thread)
{
    return (int32_t)(thread->lock_top - thread->locks);
}

// Both do nothing unless the thread holds more than `count` locks. The first throws. The second also releases
// the others, and its exception replaces the pending one.
bool locks_check_count(Thread *thread, int32_t count);
void locks_release_surplus(Thread *thread, int32_t count);
