// The heap's memory, as the files of this folder see it.
//
//     | old space, growing upward ... | crossing table | survivor | survivor | eden |
//
// Objects are born in eden. One that lives through a minor collection moves to a survivor space, and after a
// second to the old space. A full collection slides all that lives to the start of the old space.
#pragma once

#include "heap/heap.h"
#include "util/memory/mapping.h"

#define KILOBYTE ((size_t)1 << 10)
#define MEGABYTE ((size_t)1 << 20)
#define HUGE_PAGE ((size_t)HUGE_PAGE_SIZE)
#define CARD_SIZE ((size_t)1 << CARD_SHIFT)

#define EDEN_SMALLEST HUGE_PAGE
#define EDEN_MAXIMUM (256 * MEGABYTE)
#define SURVIVOR_MAXIMUM (EDEN_MAXIMUM / 4)
// Eden begins with this much in small pages, which is all that a short run touches. Huge pages follow.
#define EDEN_PREFIX (192 * KILOBYTE)

#define EDEN_START ((char *)HEAP_SPACE_END - EDEN_MAXIMUM - EDEN_PREFIX)
#define YOUNG_START ((char *)HEAP_SPACE_END - EDEN_MAXIMUM - HUGE_PAGE - 2 * SURVIVOR_MAXIMUM)
#define CROSSING_START (YOUNG_START - 256 * MEGABYTE)
#define OLD_START ((char *)HEAP_SPACE_START)

// An object of more than this share of eden is born old.
enum { LARGE_SHARE = 4 };

// A stretch that is filled from its start.
typedef struct {
    char *start;
    char *top;
    char *end;
} Space;

typedef struct {
    Space eden;
    Space survivor;         // the one in use; `end` is not
    char *eden_dirty;       // from here on eden is still zero
    char *old_dirty;        // and from here on, or from `old_top` if that is higher, so is the old space
    size_t old_allowance;   // how large the old space may grow before a full collection
    size_t promoted;        // by the last minor collection
    size_t external;        // noted since the last full collection: see heap_note_external
    size_t external_kept;   // what was noted before it, and lives on
    size_t largest_request; // since the last collection; small ones do not count
    HeapOptions options;
} Heap;

extern Heap heap;
// All that a snapshot need keep, since it is taken with the young spaces empty.
extern char *old_top;

static inline bool is_young(Ref ref)
{
    return ref >= ref_at(YOUNG_START);
}

static inline size_t space_used(const Space *space)
{
    return (size_t)(space->top - space->start);
}

static inline size_t old_used(void)
{
    return (size_t)(old_top - OLD_START);
}

// Cards are numbered from the start of the old space.
static inline uint8_t *old_cards(void)
{
    return (uint8_t *)CARD_TABLE_START + ((HEAP_SPACE_START - REFERENCE_BASE) >> CARD_SHIFT);
}

static inline size_t cards_below(const char *address)
{
    return ((size_t)(address - OLD_START) + CARD_SIZE - 1) >> CARD_SHIFT;
}

// For each card, the object that covers its first byte.
static inline Ref *crossing_table(void)
{
    return (Ref *)CROSSING_START;
}

static inline void crossing_record(const char *object, size_t size)
{
    for (size_t card = cards_below(object); card < cards_below(object + size); card++)
        crossing_table()[card] = ref_at(object);
}

static inline size_t size_min(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t size_max(size_t a, size_t b)
{
    return a > b ? a : b;
}

// Fills in the `limit` and the `initial` size that the user has left open.
void heap_choose_sizes(HeapOptions *options);
// The spaces are mapped as they grow. Before a collection: maps room for all that is young to be promoted.
void map_room_for_promotion(void);
// Maps a survivor space, or eden, up to its `end`.
void map_young_space(const Space *space);
// How large the old space may grow before the next full collection, if `live` bytes are in use now. The usual
// `spacing` is 1.
size_t old_allowance_after(size_t live, size_t spacing);
// Zeroed memory outside any buffer, or NULL.
void *eden_allocate(size_t size);
// Gives the whole pages in a stretch back to the system, after which they read as zeros.
void release_pages(char *start, const char *end);
// Worth doing only once the program has outgrown its first nursery.
void prefer_huge_pages(void);
