// The one growable array. A zeroed list is empty, and adding to a list may move its items.
//
//     LIST(int) numbers = {0};
//     LIST_ADD(numbers) = 7;
//     LIST_FREE(numbers);
//
// A list keeps its items either in malloc memory (LIST_ADD) or in an arena (LIST_ADD_IN), never in both.
// The macros evaluate `list` more than once.
#pragma once

#include "util/arena.h"
#include "util/basics.h"

#include <stdlib.h>
#include <string.h>

#define LIST(type)                                                                                           \
    struct {                                                                                                 \
        type *items;                                                                                         \
        size_t count;                                                                                        \
        size_t capacity;                                                                                     \
    }

// What the macros call when a list is full. Each returns the items' new place, and raises `*capacity`.
void *list_grow(void *items, size_t count, size_t *capacity, size_t item_size);
void *list_grow_in(Arena *arena, const void *items, size_t count, size_t *capacity, size_t item_size);

#define LIST_ADD_BY(list, grow, ...)                                                                         \
    (*({                                                                                                     \
        if (UNLIKELY((list).count >= (list).capacity))                                                       \
            (list).items = grow(__VA_ARGS__, (list).count, &(list).capacity, sizeof *(list).items);          \
        &(list).items[(list).count++];                                                                       \
    }))

// These add an item at the end, and give it as an lvalue for the caller to fill.
#define LIST_ADD(list) LIST_ADD_BY(list, list_grow, (list).items)
// In an arena, an item that has never been written is zero, and so is the one after the last.
#define LIST_ADD_IN(arena, list) LIST_ADD_BY(list, list_grow_in, arena, (list).items)

// Keeps the order of the others.
#define LIST_REMOVE(list, position)                                                                          \
    memmove(&(list).items[position], &(list).items[(position) + 1],                                          \
            (--(list).count - (position)) * sizeof(*(list).items))

// For a list in malloc memory. It is empty afterwards.
#define LIST_FREE(list) (free((list).items), (list).items = NULL, (list).count = (list).capacity = 0)
