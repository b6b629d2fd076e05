// The collector's growing lists and stacks, in malloc memory. A zeroed WordList is empty.
#pragma once

#include "util/list.h"

typedef LIST(uint64_t) WordList;

enum { WORD_LIST_KEPT_CAPACITY = 1 << 16 };

// Empties the list, and frees its memory if that has grown large.
static inline void word_list_clear(WordList *list)
{
    list->count = 0;
    if (list->capacity > WORD_LIST_KEPT_CAPACITY)
        LIST_FREE(*list);
}
