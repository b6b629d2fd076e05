// The arena space: the fixed range of addresses that arenas take their chunks from.
#pragma once

#include <stddef.h>

// `size` is a power of two, 1 KB or more. The block is zeroed. Any thread may call these.
void *arena_space_take(size_t size);
// Only the first `used` bytes were written.
void arena_space_give_back(void *block, size_t size, size_t used);

// How many bytes from ARENA_SPACE_START a snapshot must hold: a whole number of pages.
size_t arena_space_used(void);
// To restore a snapshot, map those bytes at ARENA_SPACE_START, restore VM_STATE, and call this. Only scratch
// arenas may have been used before.
void arena_space_adopt_snapshot(void);
// Or restore VM_STATE, call this, and copy the bytes there.
void arena_space_map_for_snapshot(void);
