// Arenas: memory that is handed out piece by piece and given back all at once.
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

// A zeroed Arena is an empty one in the arena space, which any thread may allocate from. A scratch arena
// (`Arena arena = {.scratch = true}`) is for one thread's passing work. It is malloc memory, so it
// stays out of the snapshot and its addresses are not Narrow.
typedef struct Arena {
    char *next;
    char *end;
    struct ArenaChunk *chunks;
    struct ArenaDuty *duties;
    int lock;
    bool scratch;
    bool is_mortal; // it is no scratch arena, and yet it may be released
} Arena;

// For what lives as long as the VM.
extern Arena permanent_arena;

void *arena_allocate_slowly(Arena *arena, size_t size);

// Zeroed and aligned to 8 bytes. Never fails: with no memory left, the VM gives up.
static inline void *arena_allocate(Arena *arena, size_t size)
{
    if (!arena->scratch || size >= (size_t)(arena->end - arena->next))
        return arena_allocate_slowly(arena, size);
    char *start = arena->next;
    arena->next = start + ((size + 7) & ~(size_t)7);
    return start;
}

void *arena_copy(Arena *arena, const void *bytes, size_t size);
// Adds a zero byte.
char *arena_copy_text(Arena *arena, const char *text, size_t length);
char *arena_vformat(Arena *arena, const char *format, va_list arguments);
char *arena_format(Arena *arena, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Has arena_release call `function`. Both must be Narrow. Calls for one arena must exclude each other.
void arena_on_release(Arena *arena, void (*function)(void *data), void *data);
// Frees everything in the arena, and leaves it empty.
void arena_release(Arena *arena);

#define ARENA_NEW(arena, type, count) ((type *)arena_allocate((arena), sizeof(type) * (count)))
