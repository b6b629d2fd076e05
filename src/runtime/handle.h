// Handles: how C code holds an object across anything that may collect, which is any allocation, call into
// Java, throw or block. A plain Ref is stale after such a call. A function that takes a Ref protects it
// itself.
#pragma once

#include "runtime/threads/stacks.h"

// The address of a root: `*handle` is always current.
typedef Ref *Handle;

static inline Handle handle_new(Thread *thread, Ref ref)
{
    if (UNLIKELY(thread->handle_top == thread->handle_end))
        stacks_add_handles(thread);
    *thread->handle_top = ref;
    return thread->handle_top++;
}

typedef struct {
    Thread *thread;
    Ref *top;
} HandleScope;

static inline void handle_scope_end(const HandleScope *scope)
{
    scope->thread->handle_top = scope->top;
}

// Handles made after this are released at the end of the enclosing block.
#define HANDLE_SCOPE(thread)                                                                                 \
    __attribute__((cleanup(handle_scope_end), unused))                                                       \
    const HandleScope handle_scope = {thread, (thread)->handle_top}
