// Allocation for the watchers, which keep nothing in the VM's arenas. Running out is fatal.
#pragma once

#include "util/basics.h"

#include <stdlib.h>
#include <string.h>

static inline void *memory_checked(void *memory)
{
    if (memory == NULL)
        fatal("out of memory while watching the program");
    return memory;
}

static inline void *memory_resize(void *memory, size_t size)
{
    return memory_checked(realloc(memory, size > 0 ? size : 1));
}

// NULL stays NULL.
static inline char *memory_copy_text(const char *text)
{
    return text == NULL ? NULL : memory_checked(strdup(text));
}

// Zeroed. There is one to spare, so that a count of 0 is no special case.
#define MEMORY_NEW(type, count) ((type *)memory_checked(calloc((size_t)(count) + 1, sizeof(type))))

// A growing array. A zeroed one is empty.
#define LIST(type)                                                                                           \
    struct {                                                                                                 \
        type *items;                                                                                         \
        size_t count;                                                                                        \
        size_t capacity;                                                                                     \
    }

// Adds an item, and gives it as an lvalue. The others may move.
#define LIST_ADD(list)                                                                                       \
    (*({                                                                                                     \
        if ((list).count == (list).capacity) {                                                               \
            (list).capacity = 2 * (list).capacity + 4;                                                       \
            (list).items = memory_resize((list).items, (list).capacity * sizeof(*(list).items));             \
        }                                                                                                    \
        &(list).items[(list).count++];                                                                       \
    }))

// Keeps the order of the others.
#define LIST_REMOVE(list, position)                                                                          \
    memmove(&(list).items[position], &(list).items[(position) + 1],                                          \
            (--(list).count - (position)) * sizeof(*(list).items))
