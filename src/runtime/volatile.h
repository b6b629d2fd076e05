// How a volatile access is made (JLS 17.4): an ordinary one, between these fences. Everything that reads or
// writes a volatile variable uses them, because two ways that are each right need not be right together.
#pragma once

#include "runtime/thread.h"

static inline void volatile_after_read(void)
{
    __atomic_thread_fence(__ATOMIC_ACQUIRE);
}

static inline void volatile_before_write(void)
{
    __atomic_thread_fence(__ATOMIC_RELEASE);
}

// Keeps a later read from being made before the write is seen. That is costly, and a lone thread can skip it.
static inline void volatile_after_write(const Thread *thread)
{
    if (!thread->alone)
        __atomic_thread_fence(__ATOMIC_SEQ_CST);
}
