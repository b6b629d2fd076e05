// Allocation for the watchers, which keep nothing in the VM's arenas. Running out is fatal.
#pragma once

#include "util/list.h"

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
