// Global handles: roots that are made and freed one by one. They lie in an arena, so a Narrow can hold one
// and the snapshot keeps them. A minor collection looks only at those that point to young objects. Any
// running thread may call these. None of them collects.
#pragma once

#include "heap/shape.h"

// `*handle` is always current. Write it only through global_handle_set.
typedef Ref *GlobalHandle;

GlobalHandle global_handle_new(Ref object);
// Does not keep the object alive: it becomes null when a phantom reference would, and must still be freed.
GlobalHandle global_handle_new_weak(Ref object);
void global_handle_set(GlobalHandle handle, Ref object);
void global_handle_free(GlobalHandle handle);
// Shows each one that is neither weak nor null, while every other thread is stopped.
void global_handles_visit_strong(void (*visit)(Ref *cell, void *context), void *context);
