// Root sets: the cells in arenas that hold references, and the finding of sets that have died.
#include "heap/lock.h"
#include "heap/space.h"
#include "heap/tracing.h"
#include "heap/word_list.h"

enum { FIRST_CHUNK_CELLS = 8, LARGEST_CHUNK_CELLS = 1024 };

typedef struct RootChunk {
    struct RootChunk *next;
    uint32_t count;
    uint32_t capacity;
    Narrow cells[];
} RootChunk;

VM_STATE static RootSet *all_sets; // those with a cell
static Lock sets_lock = {.rank = RANK_HEAP};
static WordList young_cells; // all that a minor collection need look at
static RootSet *sets_to_trace;

static void add_chunk(RootSet *set)
{
    if (set->chunks == NULL) {
        set->next = all_sets;
        all_sets = set;
    }
    size_t capacity = set->chunks == NULL ? FIRST_CHUNK_CELLS
                                          : size_min(2 * (size_t)set->chunks->capacity, LARGEST_CHUNK_CELLS);
    RootChunk *chunk = arena_allocate(set->arena, sizeof(RootChunk) + capacity * sizeof(Narrow));
    chunk->next = set->chunks;
    chunk->capacity = (uint32_t)capacity;
    set->chunks = chunk;
}

void root_set_add(RootSet *set, Ref *cell)
{
    lock_acquire(&sets_lock);
    if (set->chunks == NULL || set->chunks->count == set->chunks->capacity)
        add_chunk(set);
    set->chunks->cells[set->chunks->count++] = narrow(cell);
    if (is_young(*cell))
        LIST_ADD(young_cells) = (uintptr_t)cell;
    lock_release(&sets_lock);
}

void root_sets_reach_young(const Tracer *tracer)
{
    size_t kept = 0;
    for (size_t i = 0; i < young_cells.count; i++) {
        Ref *cell = (Ref *)young_cells.items[i];
        tracer->reach_root(cell);
        if (is_young(*cell))
            young_cells.items[kept++] = (uintptr_t)cell;
    }
    young_cells.count = kept;
}

void root_sets_mark_permanent(void)
{
    for (RootSet *set = all_sets; set != NULL; set = set->next) {
        if (set->permanent)
            root_set_mark(set);
    }
}

void root_set_mark(RootSet *set)
{
    if (set == NULL || set->marked || set->chunks == NULL)
        return;
    set->marked = true;
    set->next_to_trace = sets_to_trace;
    sets_to_trace = set;
}

void root_set_visit(const RootSet *set, void (*visit)(Ref *cell))
{
    for (const RootChunk *chunk = set->chunks; chunk != NULL; chunk = chunk->next) {
        for (uint32_t i = 0; i < chunk->count; i++)
            visit(widen(chunk->cells[i]));
    }
}

bool root_sets_reach_marked(const Tracer *tracer)
{
    bool any = sets_to_trace != NULL;
    for (; sets_to_trace != NULL; sets_to_trace = sets_to_trace->next_to_trace)
        root_set_visit(sets_to_trace, tracer->reach_root);
    return any;
}

void root_sets_sweep(void)
{
    word_list_clear(&young_cells);
    // A set may lie in the arena of another that dies with it, so all are unlinked before any is told.
    WordList dead = {0};
    heap.external = heap.external_kept = 0;
    for (RootSet **link = &all_sets; *link != NULL;) {
        RootSet *set = *link;
        if (set->marked) {
            set->marked = false;
            heap.external_kept += set->external;
            link = &set->next;
        } else {
            *link = set->next;
            LIST_ADD(dead) = (uintptr_t)set;
        }
    }
    for (size_t i = 0; i < dead.count; i++) {
        RootSet *set = (RootSet *)dead.items[i];
        if (set->died != NULL)
            set->died(set);
    }
    free(dead.items);
}
