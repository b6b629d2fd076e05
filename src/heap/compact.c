// The full collection's second half. An object's new address is the count of live words before it, which the
// marks alone give, so one pass both moves objects and corrects their references.
#include "heap/marks.h"
#include "heap/object_cells.h"

#include <string.h>

// The count of bits is one instruction on every x86-64 processor that a JDK supports in practice.
#if defined(__x86_64__)
#define COUNTS_BITS __attribute__((target("popcnt")))
#else
#define COUNTS_BITS
#endif

static Ref first_moved; // the first dead word: what lies below it stays where it is

ALWAYS_INLINE Ref new_address(Ref ref)
{
    const MarkBlock *block = &blocks[ref / BLOCK_WORDS];
    uint64_t before = ((uint64_t)1 << (ref % BLOCK_WORDS)) - 1;
    return block->destination + (Ref)__builtin_popcountll(block->live & before);
}

ALWAYS_INLINE void correct_cell(Ref *cell)
{
    if (*cell >= first_moved)
        *cell = new_address(*cell);
}

static size_t block_index_past(const Space *space)
{
    return block_index(space->top + (size_t)8 * (BLOCK_WORDS - 1));
}

COUNTS_BITS static Ref assign_destinations(const Space *space, Ref destination)
{
    for (size_t i = block_index(space->start); i < block_index_past(space); i++) {
        if (blocks[i].live != 0) {
            blocks[i].destination = destination;
            destination += (Ref)__builtin_popcountll(blocks[i].live);
        }
    }
    return destination;
}

static Ref first_dead_word(void)
{
    size_t i = block_index(OLD_START);
    while (blocks[i].live == ~(uint64_t)0)
        i++;
    return (Ref)(i * BLOCK_WORDS) + (Ref)__builtin_ctzll(~blocks[i].live);
}

// The first live word at or after `word` and before block `end`, or 0.
ALWAYS_INLINE size_t next_live_word(size_t word, size_t end)
{
    uint64_t mask = ~(uint64_t)0 << (word % BLOCK_WORDS);
    for (size_t i = word / BLOCK_WORDS; i < end; i++, mask = ~(uint64_t)0) {
        if ((blocks[i].live & mask) != 0)
            return i * BLOCK_WORDS + (size_t)__builtin_ctzll(blocks[i].live & mask);
    }
    return 0;
}

COUNTS_BITS static char *slide_space(const Space *space, char *to)
{
    size_t end = block_index_past(space);
    for (size_t word = next_live_word(ref_at(space->start), end); word != 0;) {
        Object *object = ref_address((Ref)word);
        const Shape *shape = shape_of(object);
        size_t size = size_of(object, shape);
        visit_cells(object, shape, correct_cell);
        if (to != (char *)object) {
            move_object(to, object, size);
            crossing_record(to, size);
        }
        to += size;
        word = next_live_word(word + size / 8, end);
    }
    return to;
}

COUNTS_BITS static void correct_roots(const WordList *roots)
{
    for (size_t i = 0; i < roots->count; i += 2) {
        Ref *cell = (Ref *)roots->items[i];
        Ref ref = (Ref)roots->items[i + 1];
        if (ref >= first_moved)
            *cell = new_address(ref);
    }
}

void compact(const WordList *roots)
{
    const Space spaces[] = {{OLD_START, old_top, old_top}, heap.survivor, heap.eden};
    Ref destination = ref_at(OLD_START);
    for (size_t i = 0; i < COUNT_OF(spaces); i++)
        destination = assign_destinations(&spaces[i], destination);
    first_moved = first_dead_word();

    correct_roots(roots);
    char *top = OLD_START;
    for (size_t i = 0; i < COUNT_OF(spaces); i++)
        top = slide_space(&spaces[i], top);

    memset(old_cards(), 0, cards_below(old_top));
    old_top = top;
    heap.survivor.top = heap.survivor.start;
}
