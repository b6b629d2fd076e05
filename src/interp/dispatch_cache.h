// Each class's memo of slow questions: which method an interface call selects, and whether it is a subtype of
// an interface or an array type. It takes the place of itables, and holds only what a program has asked.
#pragma once

#include "runtime/thread.h"

enum { SUBTYPE_YES = 1, SUBTYPE_NO };

// `class->dispatch_cache` holds a table's address in its low half, and the mask for an index in its high
// half. An entry holds the question, a Method or a Class, in its low half, and the answer in its high half.
static inline uint32_t dispatch_cache_hash(Narrow question)
{
    return question * 0x9e3779b1U >> 18;
}

// The selected Method or a SUBTYPE answer; 0 if the question is new.
static inline __attribute__((always_inline)) uint32_t dispatch_cache_find(const Class *class, Narrow question)
{
    uint64_t cache = __atomic_load_n(&class->dispatch_cache, __ATOMIC_ACQUIRE);
    if (UNLIKELY(cache == 0))
        return 0;
    const uint64_t *entries = widen((Narrow)cache);
    for (uint32_t index = dispatch_cache_hash(question);; index++) {
        uint64_t entry = __atomic_load_n(&entries[index & cache >> 32], __ATOMIC_RELAXED);
        if (LIKELY((Narrow)entry == question) || entry == 0)
            return entry >> 32;
    }
}

// These find the answer and remember it. The first never throws; the second is select_method.
uint32_t dispatch_cache_test(Class *class, const Class *target);
Method *dispatch_cache_select(Thread *thread, Class *class, Method *resolved);
