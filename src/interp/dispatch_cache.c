// Fills the classes' dispatch caches.
#include "interp/dispatch_cache.h"

#include "loader/resolve.h"
#include "util/spin_lock.h"

enum { FIRST_CAPACITY = 8 };

static int writer_lock;

// A table's count of entries lies just before it.
static void insert(uint64_t *entries, uint32_t capacity, uint64_t entry)
{
    uint32_t index = dispatch_cache_hash((Narrow)entry);
    while (entries[index & (capacity - 1)] != 0)
        index++;
    __atomic_store_n(&entries[index & (capacity - 1)], entry, __ATOMIC_RELEASE);
    entries[-1]++;
}

static void remember(Class *class, const void *question, uint32_t answer)
{
    spin_lock(&writer_lock);
    uint64_t *entries = widen((Narrow) class->dispatch_cache);
    uint32_t capacity = entries == NULL ? 0 : (class->dispatch_cache >> 32) + 1;
    // Mostly empty, so that the first probe nearly always hits. Readers may go on using the old table.
    if (entries == NULL || entries[-1] * 3 >= capacity) {
        uint32_t larger_capacity = entries == NULL ? FIRST_CAPACITY : 2 * capacity;
        uint64_t *larger = ARENA_NEW(&class->loader->arena, uint64_t, larger_capacity + 1) + 1;
        for (uint32_t i = 0; i < capacity; i++) {
            if (entries[i] != 0)
                insert(larger, larger_capacity, entries[i]);
        }
        entries = larger;
        capacity = larger_capacity;
        __atomic_store_n(&class->dispatch_cache, (uint64_t)(capacity - 1) << 32 | narrow(entries),
                         __ATOMIC_RELEASE);
    }
    insert(entries, capacity, (uint64_t)answer << 32 | narrow(question));
    spin_unlock(&writer_lock);
}

uint32_t dispatch_cache_test(Class *class, const Class *target)
{
    uint32_t answer = class_is_assignable(class, target) ? SUBTYPE_YES : SUBTYPE_NO;
    remember(class, target, answer);
    return answer;
}

Method *dispatch_cache_select(Thread *thread, Class *class, Method *resolved)
{
    Method *selected = widen(dispatch_cache_find(class, narrow(resolved)));
    if (selected == NULL) {
        selected = select_method(thread, class, resolved);
        if (selected != NULL)
            remember(class, resolved, narrow(selected));
    }
    return selected;
}
