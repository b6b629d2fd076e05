#include "util/arena.h"

#include "util/address_space.h"
#include "util/arena_space.h"
#include "util/basics.h"
#include "util/spin_lock.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Chunks start small, because a program may have thousands of class loaders with one class each.
enum { FIRST_CHUNK_SIZE = 2 << 10, SCRATCH_CHUNK_SIZE = 64 << 10, LARGEST_SHARED_CHUNK_SIZE = 256 << 10 };

typedef struct ArenaChunk {
    struct ArenaChunk *older;
    size_t size; // with this header
} ArenaChunk;

VM_STATE Arena permanent_arena;

// Zeroed chunks of SCRATCH_CHUNK_SIZE. Scratch arenas come and go with every translated method.
static ArenaChunk *spare_chunks[4];

static ArenaChunk *take_scratch_chunk(size_t size)
{
    for (size_t i = 0; size == SCRATCH_CHUNK_SIZE && i < COUNT_OF(spare_chunks); i++) {
        ArenaChunk *spare = __atomic_exchange_n(&spare_chunks[i], NULL, __ATOMIC_ACQUIRE);
        if (spare != NULL)
            return spare;
    }
    ArenaChunk *chunk = calloc(1, size);
    if (chunk == NULL)
        fatal("out of memory: cannot allocate %zu bytes", size);
    return chunk;
}

static void give_back_scratch_chunk(ArenaChunk *chunk, size_t used)
{
    if (chunk->size == SCRATCH_CHUNK_SIZE) {
        memset(chunk, 0, used);
        for (size_t i = 0; chunk != NULL && i < COUNT_OF(spare_chunks); i++)
            chunk = __atomic_exchange_n(&spare_chunks[i], chunk, __ATOMIC_ACQ_REL);
    }
    free(chunk);
}

static ArenaChunk *new_chunk(const Arena *arena, size_t size)
{
    ArenaChunk *chunk = arena->scratch ? take_scratch_chunk(size) : arena_space_take(size);
    chunk->size = size;
    return chunk;
}

static __attribute__((noinline)) void *allocate_in_new_chunk(Arena *arena, size_t size)
{
    if (size > SIZE_MAX / 4)
        fatal("out of memory: cannot allocate %zu bytes", size);
    ArenaChunk *current = arena->chunks;
    size_t chunk_size = arena->scratch ? SCRATCH_CHUNK_SIZE : FIRST_CHUNK_SIZE;
    if (current != NULL)
        chunk_size =
            current->size < LARGEST_SHARED_CHUNK_SIZE ? 2 * current->size : LARGEST_SHARED_CHUNK_SIZE;
    while (chunk_size < size + sizeof(ArenaChunk))
        chunk_size *= 2;

    ArenaChunk *chunk = new_chunk(arena, chunk_size);
    char *start = (char *)(chunk + 1);
    char *end = (char *)chunk + chunk_size;
    if (current != NULL && end - (start + size) < arena->end - arena->next) { // the current one has more room
        chunk->older = current->older;
        current->older = chunk;
        return start;
    }
    chunk->older = current;
    arena->chunks = chunk;
    arena->next = start + size;
    arena->end = end;
    return start;
}

static inline void *allocate(Arena *arena, size_t size)
{
    if (UNLIKELY(size >= (size_t)(arena->end - arena->next)))
        return allocate_in_new_chunk(arena, size);
    char *start = arena->next;
    arena->next = start + size;
    return start;
}

void *arena_allocate(Arena *arena, size_t size)
{
#ifdef MINIJVM_FUZZ // a chunk of its own, so that the sanitizer sees where it ends
    if (arena->scratch) {
        ArenaChunk *chunk = new_chunk(arena, sizeof *chunk + size);
        chunk->older = arena->chunks;
        arena->chunks = chunk;
        arena->next = arena->end = (char *)(chunk + 1) + size;
        return chunk + 1;
    }
#endif
    size = size > SIZE_MAX / 4 ? size : align_up(size, 8);
    if (arena->scratch)
        return allocate(arena, size);
    spin_lock(&arena->lock);
    void *memory = allocate(arena, size);
    spin_unlock(&arena->lock);
    return memory;
}

void *arena_copy(Arena *arena, const void *bytes, size_t size)
{
    void *copy = arena_allocate(arena, size);
    return size == 0 ? copy : memcpy(copy, bytes, size);
}

char *arena_copy_text(Arena *arena, const char *text, size_t length)
{
    char *copy = arena_allocate(arena, length + 1);
    return length == 0 ? copy : memcpy(copy, text, length);
}

char *arena_vformat(Arena *arena, const char *format, va_list arguments)
{
    char short_text[256];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(short_text, sizeof short_text, format, arguments);
    size_t size = length < 0 ? 1 : (size_t)length + 1;
    char *text = arena_allocate(arena, size);
    if (size <= sizeof short_text)
        memcpy(text, short_text, size - 1);
    else
        vsnprintf(text, size, format, again);
    va_end(again);
    return text;
}

char *arena_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

// The Arena itself may lie in one of its chunks, so it is emptied first.
void arena_release(Arena *arena)
{
    Arena old = *arena;
    *arena = (Arena){.scratch = old.scratch};
    for (ArenaChunk *chunk = old.chunks, *older; chunk != NULL; chunk = older) {
        older = chunk->older;
        size_t used = chunk == old.chunks ? (size_t)(old.next - (char *)chunk) : chunk->size;
        if (old.scratch)
            give_back_scratch_chunk(chunk, used);
        else
            arena_space_give_back(chunk, chunk->size, used);
    }
}
