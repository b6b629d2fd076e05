// The minor collection: copies what lives in eden to the empty survivor space, and what has survived once
// already to the old space. Its roots are the threads, the young cells in arenas, and the dirty cards.
#include "heap/space.h"
#include "heap/tracing.h"
#include "heap/word_list.h"

#include <string.h>

// What a root and a dirty card cost, and how many clean cards cost one, counted in bytes copied.
enum { ROOT_COST = 8, DIRTY_CARD_COST = 128, CLEAN_CARDS_PER_BYTE = 16 };

static Space to_space;
static WordList unscanned; // copies whose cells still point to the originals
static size_t root_cost;

// An original that has been copied has no shape, and the copy's reference where its lock was.
static bool is_forwarded(const Object *object)
{
    return object->shape == 0;
}

static Ref copy_object(Object *object)
{
    const Shape *shape = shape_of(object);
    size_t size = size_of(object, shape);
    char *copy = to_space.top;
    if ((char *)object >= EDEN_START && size <= (size_t)(to_space.end - copy)) {
        to_space.top += size;
    } else {
        copy = old_top;
        old_top += size;
        crossing_record(copy, size);
    }
    move_object(copy, object, size);
    *object = (Object){0, ref_at(copy)};
    if (shape->run_count != 0 || shape->kind > SHAPE_PRIMITIVE_ARRAY)
        word_list_push(&unscanned, (uintptr_t)copy);
    return ref_at(copy);
}

ALWAYS_INLINE void forward_cell(Ref *cell)
{
    Object *object = ref_address(*cell);
    *cell = is_forwarded(object) ? object->lock : copy_object(object);
}

ALWAYS_INLINE void scan_field(Ref *cell)
{
    if (!is_young(*cell))
        return;
    forward_cell(cell);
    if (is_young(*cell))
        heap_write_barrier(cell);
}

static void reach_field(Ref *cell)
{
    scan_field(cell);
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
    while (unscanned.count > 0) {
        Object *object = (Object *)unscanned.words[--unscanned.count];
        const Shape *shape = shape_of(object);
        if (UNLIKELY(shape->kind >= SHAPE_SOFT))
            reference_discover(object);
        visit_cells(object, shape, scan_field);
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
        visit_cells_between(object, shape, low, high, scan_field);
        object = (Object *)((char *)object + size_of(object, shape));
    }
}

// Objects from `end` on were promoted by this very collection, and are scanned as copies.
static void scan_dirty_cards(char *end)
{
    uint8_t *cards = old_cards();
    size_t count = cards_below(end);
    root_cost += count / CLEAN_CARDS_PER_BYTE;
    for (size_t card = 0; card < count;) {
        const uint8_t *dirty = memchr(cards + card, 1, count - card);
        if (dirty == NULL)
            break;
        size_t first = (size_t)(dirty - cards);
        for (card = first; card < count && cards[card] != 0; card++)
            cards[card] = 0;
        scan_old_between(first, (Ref *)(card == count ? end : OLD_START + (card << CARD_SHIFT)));
        root_cost += (card - first) * DIRTY_CARD_COST;
    }
}

size_t collect_minor(RootFinder *find_roots, size_t survivor_capacity)
{
    char *start = heap.survivor.start == YOUNG_START ? YOUNG_START + SURVIVOR_MAXIMUM : YOUNG_START;
    to_space = (Space){start, start, start + size_min(survivor_capacity, SURVIVOR_MAXIMUM)};
    char *promoted_start = old_top;
    root_cost = 0;

    references_begin(&tracer, INT64_MIN);
    scan_dirty_cards(promoted_start);
    find_roots(&(RootVisitor){visit_root, NULL});
    root_sets_reach_young(&tracer);
    global_handles_reach_strong(&tracer, true);
    drain();
    references_finish(&tracer, true);

    word_list_clear(&unscanned);
    heap.survivor = to_space;
    return root_cost + space_used(&to_space) + (size_t)(old_top - promoted_start);
}
