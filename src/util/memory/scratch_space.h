// Where scratch arenas take their chunks from. They come and go with every method that is verified or
// optimised, so page faults are what they cost.
#pragma once

#include <stddef.h>

// The sizes that are cheapest: an arena's first chunk, and those of one that keeps growing.
enum { SCRATCH_CHUNK_SIZE = 64 << 10, HUGE_SCRATCH_CHUNK_SIZE = 2 << 20 };

// The block is zeroed. Any thread may call these.
void *scratch_space_take(size_t size);
// Only the first `used` bytes were written.
void scratch_space_give_back(void *block, size_t size, size_t used);
