// Keeps track of the locks that each thread holds, in a build that checks their order.
#include "util/lock_order.h"

#ifndef NDEBUG

#include <assert.h>

typedef struct {
    const void *lock;
    LockRank rank;
} Held;

_Thread_local int no_collection_depth;
static _Thread_local Held held[RANK_SPIN - RANK_LIBRARIES + 4]; // in order of rank
static _Thread_local size_t held_count;

void lock_order_enter(const void *lock, LockRank rank)
{
    if (held_count > 0 && held[held_count - 1].rank >= rank && rank != RANK_SPIN)
        fatal("a lock of rank %d is taken while one of rank %d is held", rank, held[held_count - 1].rank);
    assert(held_count < COUNT_OF(held));
    held[held_count++] = (Held){lock, rank};
}

void lock_order_leave(const void *lock)
{
    size_t position = 0;
    while (position < held_count && held[position].lock != lock)
        position++;
    assert(position < held_count && "a lock is released by the thread that holds it");
    for (held_count--; position < held_count; position++)
        held[position] = held[position + 1];
}

void check_may_collect(void)
{
    if (no_collection_depth > 0)
        fatal("a collection is possible within a NO_COLLECTION_SCOPE");
    if (held_count > 0 && held[held_count - 1].rank > RANK_WORLD)
        fatal("a collection is possible while a lock of rank %d is held", held[held_count - 1].rank);
}

#endif
