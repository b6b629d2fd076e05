// The marks of a full collection: a bit for every live word, from which new addresses can be counted.
#pragma once

#include "heap/space.h"
#include "heap/word_list.h"

enum { BLOCK_WORDS = 64 };

// A reference counts words, so reference r has bit r % 64 of block r / 64.
typedef struct __attribute__((packed, aligned(4))) {
    uint64_t live;
    Ref destination; // of the block's first live word
} MarkBlock;

static MarkBlock *const blocks = (MarkBlock *)MARKS_START;

static inline size_t block_index(const char *address)
{
    return (size_t)(address - (char *)REFERENCE_BASE) / 8 / BLOCK_WORDS;
}

// compact.c. Slides the marked objects of all spaces to the start of the old one, in order. `roots` holds
// pairs of words: the address of a cell outside the heap, and the reference in it.
void compact(const WordList *roots);
