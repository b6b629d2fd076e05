// The full collection's first half: marks every word of every object that can be reached.
#include "heap/marks.h"
#include "heap/tracing.h"

#include <sys/mman.h>

// A long array is scanned a slice at a time, which keeps the stack short. An object is fetched from memory
// while the few before it are scanned.
enum { ARRAY_SLICE = 512, PREFETCH_DEPTH = 8 };

// Each word holds a marked object, and in its upper half the index at which to go on if it is an array.
static WordList unscanned;
static WordList roots;

static bool is_marked(Ref ref)
{
    return blocks[ref / BLOCK_WORDS].live >> (ref % BLOCK_WORDS) & 1;
}

ALWAYS_INLINE void mark_field(Ref *cell)
{
    Ref ref = *cell;
    if (ref == 0 || is_marked(ref))
        return;
    blocks[ref / BLOCK_WORDS].live |= (uint64_t)1 << (ref % BLOCK_WORDS);
    LIST_ADD(unscanned) = ref;
}

static void mark_all_words(Ref ref, size_t size)
{
    size_t last = ref + size / 8 - 1;
    uint64_t bits = ~(uint64_t)0 << (ref % BLOCK_WORDS);
    MarkBlock *block = &blocks[ref / BLOCK_WORDS];
    for (; block < &blocks[last / BLOCK_WORDS]; block++, bits = ~(uint64_t)0)
        block->live |= bits;
    block->live |= bits & ~(uint64_t)0 >> (BLOCK_WORDS - 1 - last % BLOCK_WORDS);
}

static void reach_field(Ref *cell)
{
    mark_field(cell);
}

// Its value is noted too, so that a cell which is shown twice is not moved twice.
static void reach_root(Ref *cell)
{
    if (*cell == 0)
        return;
    LIST_ADD(roots) = (uintptr_t)cell;
    LIST_ADD(roots) = *cell;
    mark_field(cell);
}

static void visit_root(Ref *cell, UNUSED void *unused)
{
    reach_root(cell);
}

static void scan_array_slice(Ref array, size_t from)
{
    Object *object = ref_address(array);
    size_t left = (size_t)((Array *)object)->length - from;
    if (left > ARRAY_SLICE)
        LIST_ADD(unscanned) = (uint64_t)(from + ARRAY_SLICE) << 32 | array;
    visit_run(cell_at(object, sizeof(Array)) + from, size_min(left, ARRAY_SLICE), NULL, NULL, mark_field);
}

static void mark_what_kind_implies(Object *object, ShapeKind kind)
{
    if (kind >= SHAPE_SOFT)
        reference_discover(object);
    else if (kind == SHAPE_LOADER)
        root_set_mark(widen(*cell_at(object, heap_layout.loader_roots)));
    else if (mirrored_shape(object) != NULL)
        root_set_mark(mirrored_shape(object)->roots);
}

ALWAYS_INLINE void scan(uint64_t word)
{
    Ref ref = (Ref)word;
    if (UNLIKELY(word >> 32 != 0)) {
        scan_array_slice(ref, word >> 32);
        return;
    }
    Object *object = ref_address(ref);
    const Shape *shape = shape_of(object);
    mark_all_words(ref, size_of(object, shape));
    if (shape->roots != NULL && UNLIKELY(!shape->roots->marked))
        root_set_mark(shape->roots);
    if (shape->kind == SHAPE_REFERENCE_ARRAY) {
        scan_array_slice(ref, 0);
        return;
    }
    if (UNLIKELY(shape->kind >= SHAPE_MIRROR))
        mark_what_kind_implies(object, shape->kind);
    visit_cells(object, shape, mark_field);
}

static void drain_objects(void)
{
    uint64_t fetching[PREFETCH_DEPTH];
    for (size_t first = 0, end = 0;; first++) {
        for (; end - first < PREFETCH_DEPTH && unscanned.count > 0; end++) {
            uint64_t word = unscanned.items[--unscanned.count];
            __builtin_prefetch(ref_address((Ref)word));
            fetching[end % PREFETCH_DEPTH] = word;
        }
        if (first == end)
            return;
        scan(fetching[first % PREFETCH_DEPTH]);
    }
}

static void drain(void);

static const Tracer tracer = {is_marked, reach_field, reach_root, drain};

static void drain(void)
{
    do {
        drain_objects();
    } while (root_sets_reach_marked(&tracer));
}

// The start of the huge page that holds the mark of `address`.
static char *blocks_for(const char *address)
{
    uintptr_t block = (uintptr_t)&blocks[block_index(address)];
    return (char *)(block - block % HUGE_PAGE);
}

// Only the spaces in use have marks, and one block past each. The young ones' lie close enough for one
// mapping.
static void map_blocks(void)
{
    const size_t past = (size_t)2 * 8 * BLOCK_WORDS;
    char *old = blocks_for(OLD_START), *young = blocks_for(YOUNG_START);
    size_t old_size = (size_t)(blocks_for(old_top + past) - old) + HUGE_PAGE;
    mapping_make(old, old_size, "the collector's marks");
    mapping_make(young, (size_t)(blocks_for(heap.eden.top + past) - young) + HUGE_PAGE,
                 "the collector's marks");
    if (old_size > 3 * HUGE_PAGE)
        (void)madvise(old + HUGE_PAGE, old_size - HUGE_PAGE, MADV_HUGEPAGE);
}

void collect_full(RootFinder *find_roots, int64_t soft_cutoff)
{
    map_room_for_promotion();
    map_blocks();
    references_begin(&tracer, soft_cutoff);
    root_sets_mark_permanent();
    find_roots(&(RootVisitor){visit_root, root_set_mark});
    global_handles_reach_strong(&tracer, false);
    drain();
    references_finish(&tracer, false);
    word_list_clear(&unscanned);

    compact(&roots);
    word_list_clear(&roots);
    munmap(blocks, (size_t)(blocks_for((char *)HEAP_SPACE_END) - (char *)blocks) + HUGE_PAGE);
    root_sets_sweep();
}
