// The order of the VM's locks, and the stretches in which no collection may happen. A build without NDEBUG
// checks both; in any other, all of this is empty.
#pragma once

#include "util/basics.h"

// A thread may take a lock only if it stands later in this list than every lock that the thread holds. So no
// two threads can each wait for a lock that the other has. Java's own monitors come before all of these.
typedef enum {
    // The holder of a Mutex may allocate, and so collect.
    RANK_LIBRARIES = -5, // the Mutex for setting up the JDK's libraries, whose holder runs Java code
    RANK_MUTEX,          // any other Mutex
    RANK_WORLD,          // the list of threads; held throughout a collection

    // A collection would wait for ever for a thread that spins on one of the rest, so their holders may not
    // reach a safepoint.
    RANK_PROFILE,   // held while a method is being optimised
    RANK_OUTER,     // held while making something that goes into a table: an array class, a class loader
    RANK_TABLE = 0, // a zeroed Lock: it guards one table or list, and no two of them are held at once
    RANK_HEAP,      // the old space, global handles and root sets
    RANK_SPIN,      // symbols, then an arena, then the arena space: these alone nest, as util calls them
} LockRank;

#ifndef NDEBUG

// Before waiting for a lock, and after releasing it.
void lock_order_enter(const void *lock, LockRank rank);
void lock_order_leave(const void *lock);

// Stands at the top of each function that may collect, whether or not it does so this time.
void check_may_collect(void);

extern _Thread_local int no_collection_depth;

static inline void no_collection_end(const int *outer_depth)
{
    no_collection_depth = *outer_depth;
}

// From here to the end of the block nothing may collect, so a plain Ref or an object's address stays good.
#define NO_COLLECTION_SCOPE                                                                                  \
    __attribute__((cleanup(no_collection_end), unused)) const int outer_depth = no_collection_depth++

#else

#define lock_order_enter(lock, rank) ((void)0)
#define lock_order_leave(lock) ((void)0)
#define check_may_collect() ((void)0)
#define NO_COLLECTION_SCOPE ((void)0)

#endif
