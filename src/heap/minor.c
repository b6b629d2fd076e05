// The minor collection: copies what lives in eden to the empty survivor space, and what has survived once
// already to the old space. Its roots are the threads, the young cells in arenas, and the dirty cards.
#include "heap/space.h"
#include "heap/tracing.h"
#include "heap/word_list.h"

#include <string.h>

// What a root and a dirty card cost, and how many clean cards cost one, counted in bytes copied.
enum { ROOT_COST = 8, DIRTY_CARD_COST = 128, CLEAN_CARDS_PER_BYTE = 16 };

// Memory is fetched while so many earlier cells or runs of cards are dealt with. A run is at most so long.
enum { CELLS_AHEAD = 8, RUNS_AHEAD = 4, RUN_CARDS = 16, CACHE_LINE = 64 };

typedef struct {
    size_t first, end;
} CardRun;

static Space to_space;
static WordList stale_cells; // in copies and in old objects: they still point to the originals
static size_t root_cost, survived_twice;

// An original that has been copied has no shape, and the copy's reference where its lock was.
static bool is_forwarded(const Object *object)
{
    return object->shape == 0;
}

ALWAYS_INLINE void note_field(Ref *cell)
{
    if (is_young(*cell))
        LIST_ADD(stale_cells) = (uintptr_t)cell;
}

ALWAYS_INLINE Ref copy_object(Object *object)
{
    const Shape *shape = shape_of(object);
    size_t size = size_of(object, shape);
    char *copy = to_space.top;
    if ((char *)object >= EDEN_START && size <= (size_t)(to_space.end - copy)) {
        to_space.top += size;
    } else {
        copy = old_top;
        old_top += size;
        survived_twice += (char *)object < EDEN_START ? size : 0;
        crossing_record(copy, size);
    }
    move_object(copy, object, size);
    *object = (Object){0, ref_at(copy)};
    if (UNLIKELY(shape->kind >= SHAPE_SOFT))
        reference_discover((Object *)copy);
    visit_cells((Object *)copy, shape, note_field);
    return ref_at(copy);
}

ALWAYS_INLINE void forward_cell(Ref *cell)
{
    Object *object = ref_address(*cell);
    *cell = is_forwarded(object) ? object->lock : copy_object(object);
}

ALWAYS_INLINE void forward_field(Ref *cell)
{
    forward_cell(cell);
    if (is_young(*cell))
        heap_write_barrier(cell);
}

static void reach_field(Ref *cell)
{
    if (is_young(*cell))
        forward_field(cell);
}

static bool needs_forwarding(Ref ref)
{
    const char *address = ref_address(ref);
    return is_young(ref) && (address < to_space.start || address >= to_space.end);
}

static void reach_root(Ref *cell)
{
    root_cost += ROOT_COST;
    if (needs_forwarding(*cell))
        forward_cell(cell);
}

static void visit_root(Ref *cell, UNUSED void *unused)
{
    reach_root(cell);
}

static bool is_reached(Ref ref)
{
    return !is_young(ref) || is_forwarded(ref_address(ref));
}

static void drain(void)
{
    Ref *fetching[CELLS_AHEAD];
    for (size_t first = 0, end = 0;; first++) {
        for (; end - first < CELLS_AHEAD && stale_cells.count > 0; end++) {
            Ref *cell = (Ref *)stale_cells.items[--stale_cells.count];
            __builtin_prefetch(ref_address(*cell), 1);
            fetching[end % CELLS_AHEAD] = cell;
        }
        if (first == end)
            return;
        forward_field(fetching[first % CELLS_AHEAD]);
    }
}

static const Tracer tracer = {is_reached, reach_field, reach_root, drain};

static void scan_old_between(size_t first_card, Ref *high)
{
    Ref *low = (Ref *)(OLD_START + (first_card << CARD_SHIFT));
    for (Object *object = ref_address(crossing_table()[first_card]); (Ref *)object < high;) {
        const Shape *shape = shape_of(object);
        if (UNLIKELY(shape->kind >= SHAPE_SOFT)) {
            const Ref *referent = cell_at(object, heap_layout.referent);
            if (referent >= low && referent < high)
                reference_discover(object);
        }
        visit_cells_between(object, shape, low, high, note_field);
        object = (Object *)((char *)object + size_of(object, shape));
    }
}

// Finds the next run of dirty cards below `count`, and cleans it. It is empty if there is none.
static CardRun take_dirty_run(size_t from, size_t count)
{
    uint8_t *cards = old_cards();
    const uint8_t *dirty = memchr(cards + from, 1, count - from);
    if (dirty == NULL)
        return (CardRun){count, count};
    CardRun run = {(size_t)(dirty - cards), (size_t)(dirty - cards)};
    for (; run.end < size_min(count, run.first + RUN_CARDS) && cards[run.end] != 0; run.end++)
        cards[run.end] = 0;
    __builtin_prefetch(&crossing_table()[run.first]);
    for (size_t offset = 0; offset <= CARD_SIZE; offset += CACHE_LINE)
        __builtin_prefetch(OLD_START + (run.first << CARD_SHIFT) + offset - CACHE_LINE);
    return run;
}

// Objects from `end` on are promoted by this very collection, and are scanned as copies.
static void scan_dirty_cards(char *end)
{
    enum { CELLS_PER_DRAIN = 256 };
    size_t count = cards_below(end);
    CardRun runs[RUNS_AHEAD];
    size_t searched = 0;
    for (size_t i = 0; i < RUNS_AHEAD; i++)
        searched = (runs[i] = take_dirty_run(searched, count)).end;
    for (size_t i = 0; runs[i].first < count; i = (i + 1) % RUNS_AHEAD) {
        CardRun run = runs[i];
        searched = (runs[i] = take_dirty_run(searched, count)).end;
        scan_old_between(run.first, (Ref *)(run.end == count ? end : OLD_START + (run.end << CARD_SHIFT)));
        root_cost += (run.end - run.first) * DIRTY_CARD_COST;
        if (stale_cells.count >= CELLS_PER_DRAIN)
            drain();
    }
    root_cost += count / CLEAN_CARDS_PER_BYTE;
    // The first copies share the last card, which may have been cleaned after they dirtied it.
    if (old_top != end)
        heap_write_barrier(end);
}

// While a program builds something up, nearly all that survives once survives again, and would be copied
// twice for nothing. Then the next few collections promote at once.
size_t collect_minor(RootFinder *find_roots, size_t survivor_capacity)
{
    enum { HASTY_COLLECTIONS = 4, FEWEST_BYTES_TO_JUDGE = 256 << 10 };
    static int hasty_left;
    if (hasty_left > 0) {
        hasty_left--;
        survivor_capacity = 0;
    }
    char *start = heap.survivor.start == YOUNG_START ? YOUNG_START + SURVIVOR_MAXIMUM : YOUNG_START;
    to_space = (Space){start, start, start + size_min(survivor_capacity, SURVIVOR_MAXIMUM)};
    map_young_space(&to_space);
    map_room_for_promotion();
    char *promoted_start = old_top;
    root_cost = survived_twice = 0;

    references_begin(&tracer, INT64_MIN);
    scan_dirty_cards(promoted_start);
    find_roots(&(RootVisitor){visit_root, NULL});
    root_sets_reach_young(&tracer);
    global_handles_reach_strong(&tracer, true);
    drain();
    references_finish(&tracer, true);

    word_list_clear(&stale_cells);
    if (survived_twice > size_max(space_used(&heap.survivor) / 4 * 3, FEWEST_BYTES_TO_JUDGE))
        hasty_left = HASTY_COLLECTIONS;
    heap.survivor = to_space;
    heap.promoted = (size_t)(old_top - promoted_start);
    return root_cost + space_used(&to_space) + heap.promoted;
}
