// An arena is a list of chunks, and hands out the newest one from its start.
#include "util/arena.h"

#include "util/address_space.h"
#include "util/basics.h"
#include "util/memory/arena_space.h"
#include "util/memory/scratch_space.h"
#include "util/spin_lock.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Chunks start small, because a program may have thousands of class loaders with one class each.
enum { FIRST_CHUNK_SIZE = 2 << 10, LARGEST_SHARED_CHUNK_SIZE = 256 << 10 };

typedef struct ArenaChunk {
    struct ArenaChunk *older;
    size_t size; // with this header
} ArenaChunk;

typedef struct ArenaDuty {
    struct ArenaDuty *earlier;
    Narrow function;
    Narrow data;
} ArenaDuty;

VM_STATE Arena permanent_arena;

static ArenaChunk *new_chunk(const Arena *arena, size_t size)
{
    ArenaChunk *chunk = arena->scratch ? scratch_space_take(size) : arena_space_take(size);
    chunk->size = size;
    return chunk;
}

static size_t next_chunk_size(const Arena *arena)
{
    const ArenaChunk *current = arena->chunks;
    if (current == NULL)
        return arena->scratch ? SCRATCH_CHUNK_SIZE : FIRST_CHUNK_SIZE;
    if (current->size < LARGEST_SHARED_CHUNK_SIZE)
        return 2 * current->size;
    return arena->scratch && current->older != NULL ? HUGE_SCRATCH_CHUNK_SIZE : LARGEST_SHARED_CHUNK_SIZE;
}

static __attribute__((noinline)) void *allocate_in_new_chunk(Arena *arena, size_t size)
{
    if (size > SIZE_MAX / 4)
        vm_give_up("out of memory: cannot allocate %zu bytes", size);
    ArenaChunk *current = arena->chunks;
    size_t chunk_size = next_chunk_size(arena);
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

void *arena_allocate_slowly(Arena *arena, size_t size)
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

void arena_on_release(Arena *arena, void (*function)(void *data), void *data)
{
    ArenaDuty duty = {arena->duties, narrow(function), narrow(data)};
    arena->duties = arena_copy(arena, &duty, sizeof duty);
}

// The Arena itself may lie in one of its chunks, so it is emptied first.
void arena_release(Arena *arena)
{
    Arena old = *arena;
    *arena = (Arena){.scratch = old.scratch};
    for (const ArenaDuty *duty = old.duties; duty != NULL; duty = duty->earlier)
        ((void (*)(void *))widen(duty->function))(widen(duty->data));
    for (ArenaChunk *chunk = old.chunks, *older; chunk != NULL; chunk = older) {
        older = chunk->older;
        size_t used = chunk == old.chunks ? (size_t)(old.next - (char *)chunk) : chunk->size;
        if (old.scratch)
            scratch_space_give_back(chunk, chunk->size, used);
        else
            arena_space_give_back(chunk, chunk->size, used);
    }
}
