// Maps the heap's memory, and hands it out between collections.
#include "heap/space.h"

#include "heap/collector.h"
#include "heap/lock.h"
#include "util/memory/arena_space.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define FIRST_REFILL (2 * KILOBYTE)
// Zeroed and then filled while it is still in the first-level cache. Its cards fill one cache line, which two
// threads must not share, so it ends on a multiple of its size.
#define LARGEST_REFILL (64 * CARD_SIZE)
#define ALWAYS_YOUNG (512 * KILOBYTE)
#define NULL_PAGES MEGABYTE
// A collection cannot stop half-way, so the old space has room past the limit for all that is young.
#define OLD_OVERRUN (EDEN_MAXIMUM + 2 * SURVIVOR_MAXIMUM)
#define LARGEST_LIMIT ((size_t)(CROSSING_START - OLD_START) - OLD_OVERRUN)

Heap heap;
VM_STATE char *old_top = OLD_START;
VM_STATE HeapLayout heap_layout;

static Lock old_lock = {.rank = RANK_HEAP};
static bool wants_huge_pages;
// The old space and the survivors begin with so much in small pages, which is all that a short run touches.
static size_t small_prefix = HUGE_PAGE;
static char *old_mapped_end;

static size_t page_size(void)
{
    return (size_t)getpagesize();
}

// The card table and the crossing table are small, so they are mapped at once for the largest old space.
static void map_tables(void)
{
    size_t old_cards_size = align_up((heap.options.limit + OLD_OVERRUN) >> CARD_SHIFT, page_size());
    mapping_make(old_cards(), old_cards_size, "the heap");
    mapping_make(CROSSING_START, old_cards_size * sizeof(Ref), "the heap");
    uint8_t *young_cards = old_cards() + cards_below(YOUNG_START);
    young_cards -= (uintptr_t)young_cards % page_size();
    mapping_make(young_cards, (size_t)(old_cards() + cards_below((char *)HEAP_SPACE_END) - young_cards),
                 "the heap");
}

void heap_start(const HeapOptions *options)
{
    heap.options = *options;
    heap_choose_sizes(&heap.options);
    heap.options.limit = align_up(size_min(heap.options.limit, LARGEST_LIMIT - HUGE_PAGE), HUGE_PAGE);
    mapping_make((void *)REFERENCE_BASE, NULL_PAGES, "the heap");
    (void)mprotect((void *)REFERENCE_BASE, NULL_PAGES, PROT_READ);
    map_tables();

    size_t eden_size = EDEN_PREFIX + size_min(EDEN_SMALLEST, heap.options.limit / 4);
    heap.eden = (Space){EDEN_START, EDEN_START, EDEN_START + eden_size};
    map_young_space(&heap.eden);
    heap.survivor = (Space){YOUNG_START, YOUNG_START, YOUNG_START};
    heap.eden_dirty = EDEN_START;
    heap.old_dirty = OLD_START;
    heap.old_allowance = old_allowance_after(0, 1);
}

// Beside the classes of a large program, some garbage matters less than the time to look for it.
size_t old_allowance_after(size_t live, size_t spacing)
{
    size_t least_growth = size_min(size_max(24 * MEGABYTE, arena_space_used()), 64 * MEGABYTE);
    size_t room = heap.options.limit - size_min(live, heap.options.limit);
    size_t wanted = size_max(live + size_max(least_growth, live / 4 * 3 * spacing), heap.options.initial);
    return size_min(wanted, live + room / 4 * 3);
}

// The system skips what is not mapped yet.
static void advise_huge_pages(void)
{
    (void)madvise(OLD_START + small_prefix, heap.options.limit + OLD_OVERRUN - small_prefix, MADV_HUGEPAGE);
}

void prefer_huge_pages(void)
{
    if (wants_huge_pages)
        return;
    wants_huge_pages = true;
    advise_huge_pages();
    (void)madvise(CROSSING_START + HUGE_PAGE, (size_t)(YOUNG_START - CROSSING_START) - HUGE_PAGE,
                  MADV_HUGEPAGE);
}

void map_young_space(const Space *space)
{
    static char *const starts[] = {YOUNG_START, YOUNG_START + SURVIVOR_MAXIMUM, EDEN_START};
    static char *ends[] = {YOUNG_START, YOUNG_START + SURVIVOR_MAXIMUM, EDEN_START};
    size_t which = COUNT_OF(starts) - 1;
    while (space->start < starts[which])
        which--;
    char *huge = starts[which] + (starts[which] == EDEN_START ? EDEN_PREFIX : small_prefix);
    if (mapping_reach(&ends[which], space->end, "the heap") && ends[which] > huge)
        (void)madvise(huge, (size_t)(ends[which] - huge), MADV_HUGEPAGE);
}

// The caller holds `old_lock`, or has stopped the world.
static void map_old_room(size_t size)
{
    if (old_mapped_end == NULL) // a snapshot has mapped what is in use
        old_mapped_end = (char *)align_up((uintptr_t)old_top, page_size());
    if (old_used() + size > heap.options.limit + OLD_OVERRUN)
        vm_give_up("out of memory: the heap has outgrown its limit where it could not be collected");
    if (mapping_reach(&old_mapped_end, old_top + size, "the heap") && wants_huge_pages)
        advise_huge_pages();
}

void heap_map_for_snapshot(void)
{
    old_mapped_end = OLD_START;
    small_prefix = 0;
    prefer_huge_pages();
    map_old_room(0);
}

void map_room_for_promotion(void)
{
    map_old_room(space_used(&heap.survivor) + space_used(&heap.eden));
}

// A fresh mapping, as pages that came from a snapshot would otherwise read as they do in its file.
void release_pages(char *start, const char *end)
{
    char *first = (char *)align_up((uintptr_t)start, page_size());
    if (first >= end)
        return;
    size_t size = align_up((size_t)(end - first), page_size());
    if (first >= YOUNG_START) {
        (void)madvise(first, size, MADV_DONTNEED);
        return;
    }
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED;
    if (mmap(first, size, PROT_READ | PROT_WRITE, flags, -1, 0) != first)
        vm_give_up("cannot give memory back to the system: %s", strerror(errno));
    (void)madvise(first, size, MADV_HUGEPAGE);
}

static void zero_below(char *start, size_t size, const char *dirty)
{
    if (start < dirty)
        memset(start, 0, size_min(size, (size_t)(dirty - start)));
}

// Allocation has reached this huge page of eden. If the next collection promotes as much as the last, the
// page accounts for a share of that.
static void expect_fresh_pages(char *page)
{
    if (page + HUGE_PAGE >= heap.eden_dirty && page + HUGE_PAGE < heap.eden.end)
        mapping_expect(page + HUGE_PAGE);
    size_t pages = (size_t)(heap.eden.end - heap.eden.start) / HUGE_PAGE + 1;
    char *old = old_top + heap.promoted / pages * ((size_t)(page - EDEN_START) / HUGE_PAGE + 1);
    if (old >= heap.old_dirty && heap.promoted >= HUGE_PAGE / 2)
        mapping_expect((char *)align_up((uintptr_t)old, HUGE_PAGE));
}

// Takes `*size` bytes of eden, or what is left if that is at least `least`.
static char *eden_claim(size_t least, size_t *size)
{
    size_t wanted = *size;
    char *start = __atomic_load_n(&heap.eden.top, __ATOMIC_RELAXED);
    do {
        size_t left = (size_t)(heap.eden.end - start);
        if (left < least)
            return NULL;
        size_t to_line_end = align_up((uintptr_t)start + least, LARGEST_REFILL) - (uintptr_t)start;
        *size = size_min(size_min(wanted, to_line_end), left);
    } while (!__atomic_compare_exchange_n(&heap.eden.top, &start, start + *size, true, __ATOMIC_RELAXED,
                                          __ATOMIC_RELAXED));
    char *page = (char *)align_up((uintptr_t)start, HUGE_PAGE);
    if (UNLIKELY(page < start + *size) && mapping_expect != NULL)
        expect_fresh_pages(page);
    zero_below(start, *size, heap.eden_dirty);
    return start;
}

void *eden_allocate(size_t size)
{
    return eden_claim(size, &size);
}

static bool is_large(size_t size)
{
    if (size <= ALWAYS_YOUNG)
        return false;
    if (size > __atomic_load_n(&heap.largest_request, __ATOMIC_RELAXED))
        __atomic_store_n(&heap.largest_request, size, __ATOMIC_RELAXED);
    return size > (size_t)(heap.eden.end - heap.eden.start) / LARGE_SHARE;
}

static void *count_taken(AllocationBuffer *buffer, void *memory, size_t size)
{
    buffer->taken += memory != NULL ? size : 0;
    return memory;
}

void *heap_try_allocate(AllocationBuffer *buffer, size_t size)
{
    if (size <= (size_t)(buffer->end - buffer->top))
        return heap_bump(buffer, size);
    if (is_large(size))
        return NULL;
    size_t refill = size_max(buffer->refill_size, FIRST_REFILL);
    if (size > refill / 4)
        return count_taken(buffer, eden_allocate(size), size);
    size_t claimed = refill;
    char *start = eden_claim(size, &claimed);
    if (start != NULL)
        *buffer = (AllocationBuffer){start + size, start + claimed, size_min(2 * refill, LARGEST_REFILL),
                                     heap_allocated_by(buffer) + claimed};
    return start;
}

static void *old_allocate_within(size_t size, size_t allowance)
{
    lock_acquire(&old_lock);
    char *start = old_used() + size <= allowance ? old_top : NULL;
    if (start != NULL) {
        map_old_room(size);
        old_top += size;
    }
    if (size > ALWAYS_YOUNG)
        prefer_huge_pages();
    lock_release(&old_lock);
    if (start != NULL) {
        crossing_record(start, size);
        zero_below(start, size, heap.old_dirty);
    }
    return start;
}

void *heap_allocate_old(size_t size)
{
    return old_allocate_within(size, SIZE_MAX);
}

void *heap_allocate(AllocationBuffer *buffer, size_t size)
{
    if (is_large(size))
        return count_taken(buffer, old_allocate_within(size, heap.old_allowance), size);
    return heap_try_allocate(buffer, size);
}

void heap_write_barrier_range(const Ref *first, size_t count)
{
    if (count == 0 || (const char *)first >= YOUNG_START)
        return;
    size_t card = (size_t)((const char *)first - OLD_START) >> CARD_SHIFT;
    memset(old_cards() + card, 1, cards_below((const char *)(first + count)) - card);
}

void heap_note_external(RootSet *set, size_t bytes)
{
    __atomic_fetch_add(&set->external, bytes, __ATOMIC_RELAXED);
    __atomic_fetch_add(&heap.external, bytes, __ATOMIC_RELAXED);
}

void heap_regions(HeapRegion regions[HEAP_REGION_COUNT])
{
    size_t size = align_up(old_used(), page_size());
    if (heap.old_dirty > old_top)
        memset(old_top, 0, size - old_used());
    regions[0] = (HeapRegion){OLD_START, size};
    regions[1] = (HeapRegion){CROSSING_START, align_up(cards_below(old_top) * sizeof(Ref), page_size())};
}
