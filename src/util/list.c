// Grows a list that is full.
#include "util/list.h"

// Doubling keeps the cost of all the copying in proportion to the number of items.
static size_t next_capacity(size_t count)
{
    return 2 * count + 8;
}

void *list_grow(void *items, size_t count, size_t *capacity, size_t item_size)
{
    *capacity = next_capacity(count);
    return checked_realloc(items, *capacity * item_size);
}

void *list_grow_in(Arena *arena, const void *items, size_t count, size_t *capacity, size_t item_size)
{
    *capacity = next_capacity(count);
    void *larger = arena_allocate(arena, (*capacity + 1) * item_size);
    return count == 0 ? larger : memcpy(larger, items, count * item_size);
}
