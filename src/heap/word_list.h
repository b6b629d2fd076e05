// The collector's growing lists and stacks, in malloc memory. A zeroed WordList is empty.
#pragma once

#include "util/basics.h"

#include <stdlib.h>

typedef struct {
    uint64_t *words;
    size_t count;
    size_t capacity;
} WordList;

enum { WORD_LIST_FIRST_CAPACITY = 256, WORD_LIST_KEPT_CAPACITY = 1 << 16 };

__attribute__((noinline, cold, unused)) static void word_list_grow(WordList *list)
{
    list->capacity = list->capacity == 0 ? WORD_LIST_FIRST_CAPACITY : 2 * list->capacity;
    uint64_t *words = realloc(list->words, list->capacity * sizeof(uint64_t));
    if (words == NULL)
        fatal("the collector has run out of working memory");
    list->words = words;
}

static inline void word_list_push(WordList *list, uint64_t word)
{
    if (UNLIKELY(list->count == list->capacity))
        word_list_grow(list);
    list->words[list->count++] = word;
}

// Empties the list, and frees its memory if that has grown large.
static inline void word_list_clear(WordList *list)
{
    list->count = 0;
    if (list->capacity > WORD_LIST_KEPT_CAPACITY) {
        free(list->words);
        *list = (WordList){0};
    }
}
