// Allocation, the write barrier, and roots that lie in arenas.
#pragma once

#include "heap/shape.h"
#include "util/arena.h"

// A thread's own stretch of the nursery. It is already zeroed.
typedef struct {
    char *top;
    char *end;
} AllocationBuffer;

// `size` is a multiple of 8. Returns NULL when the buffer is too full. Never collects.
static inline void *heap_bump(AllocationBuffer *buffer, size_t size)
{
    char *start = buffer->top;
    if (UNLIKELY(start + size > buffer->end))
        return NULL;
    buffer->top = start + size;
    return start;
}

// Like heap_bump, but takes a new buffer if need be. Returns NULL where only a collection would help, or the
// object is too large for the nursery. Never collects.
void *heap_try_allocate(AllocationBuffer *buffer, size_t size);

enum { CARD_SHIFT = 9 };

// Follows every store of a reference into an object, unless the object came from heap_bump or
// heap_try_allocate and no safepoint has passed since.
static inline void heap_write_barrier(const void *field)
{
    ((uint8_t *)(CARD_TABLE_START - (REFERENCE_BASE >> CARD_SHIFT)))[(uintptr_t)field >> CARD_SHIFT] = 1;
}

void heap_write_barrier_range(const Ref *first, size_t count);

// The references that one class loader's metadata holds: mirrors, resolved constants, operands in code.
// A set that is not permanent is alive only while an object of one of its shapes, or a frame, keeps it so.
typedef struct RootSet {
    Arena *arena;
    bool permanent;
} RootSet;

// Makes `*cell`, which lies in an arena and already holds its value, a root for as long as the set lives.
// The collector rewrites it in place; nothing else may. Any running thread may call this. Never collects.
void root_set_add(RootSet *set, Ref *cell);
