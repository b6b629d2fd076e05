// When to collect, which collection to make, and how large the spaces should be afterwards.
#include "heap/lock.h"
#include "heap/space.h"
#include "heap/tracing.h"

#include <stdio.h>
#include <string.h>

#define EDEN_ALWAYS_ALLOWED (32 * MEGABYTE)
// An OutOfMemoryError with the longest trace fits in the first. Those that a program keeps may pass the limit
// by the second, in all.
#define ROOM_FOR_ERROR (24 * KILOBYTE)
#define ERRORS_PAST_LIMIT MEGABYTE

enum {
    // The shares of the time above which minor collections are dear, and below which they are cheap.
    DEAR_SHARE = 64,
    CHEAP_SHARE = 512,
    // Touching a fresh byte costs about as much as copying this share of one.
    FRESH_SHARE = 4,
    SHRINK_PATIENCE = 16,
    // With less than this share of the limit free, the program would do little but collect.
    FREE_SHARE = 64,
    // As in java, a soft reference may lie unused for a second for each free megabyte.
    SOFT_MILLISECONDS_PER_MEGABYTE = 1000,
    NANOSECONDS_PER_MILLISECOND = 1000000,
};

// -Xgcstress collects at every allocation for a step's worth of cost, and then ever more seldom. Eden creeps
// through a window and is poisoned behind, so that a stale reference cannot work by luck.
enum {
    STRESS_STEP = 64 << 20,
    STRESS_FIXED_COST = 512,
    STRESS_MINORS_PER_FULL = 2000,
    STRESS_WINDOW = 1 << 20,
    STRESS_POISON = 0xab,
};

static size_t eden_wanted = EDEN_SMALLEST;
static size_t excess_cost;
static size_t live_before; // after the last full collection
static int64_t last_collection_time;
static int cheap_collections;
static int64_t first_collection_time;
static int64_t soft_clock;
static HeapUsage totals;
static CollectionRecord recent[64], last_of_kind[2];
static bool is_asked_for;
static bool stressing;
static size_t stress_cost;

static size_t heap_used(void)
{
    return old_used() + space_used(&heap.survivor) + space_used(&heap.eden);
}

static size_t heap_committed(void)
{
    size_t old = size_max(old_used(), heap.old_allowance);
    return size_max(heap_used(),
                    size_min(old + (size_t)(heap.eden.end - heap.eden.start), heap.options.limit));
}

HeapUsage heap_usage(void)
{
    HeapUsage usage = totals;
    usage.used = size_min(heap_used(), heap.options.limit);
    usage.committed = size_min(heap_committed(), heap.options.limit);
    usage.peak = size_max(size_min(usage.peak, heap.options.limit), usage.used);
    usage.limit = heap.options.limit;
    return usage;
}

uint64_t heap_collection_count(void)
{
    return totals.minor_count + totals.full_count;
}

CollectionRecord heap_last_collection(bool is_full)
{
    return last_of_kind[is_full];
}

bool heap_next_collection(uint64_t *count, CollectionRecord *record)
{
    if (*count == heap_collection_count())
        return false;
    if (heap_collection_count() - *count > COUNT_OF(recent))
        *count = heap_collection_count() - COUNT_OF(recent);
    *record = recent[(*count)++ % COUNT_OF(recent)];
    return true;
}

void heap_reset_peak(void)
{
    totals.peak = 0;
}

bool heap_is_verbose(void)
{
    return heap.options.verbose;
}

void heap_set_verbose(bool verbose)
{
    heap.options.verbose = verbose;
}

int64_t heap_soft_clock(void)
{
    return soft_clock;
}

bool heap_begin_stress(void)
{
    stressing = heap.options.stress;
    if (stressing)
        heap.eden.end = heap.eden.top;
    return stressing;
}

static size_t eden_allowed(void)
{
    return size_min(size_max(EDEN_ALWAYS_ALLOWED, old_used() / 4), EDEN_MAXIMUM);
}

// Large arrays that are born old and die young cost full collections.
static void fit_eden_to_requests(void)
{
    size_t needed = LARGE_SHARE * heap.largest_request;
    while (needed <= eden_allowed() && eden_wanted < needed && 2 * eden_wanted <= eden_allowed())
        eden_wanted *= 2;
}

// Eden doubles once dear collections have cost as much as its new pages will, and halves after some cheap
// ones in a row. A unit of cost takes about a nanosecond; unlike the pause, it leaves out waits for the
// system.
static void adapt_eden(size_t cost, int64_t now)
{
    size_t interval = last_collection_time != 0 ? (size_t)(now - last_collection_time) : 0;
    excess_cost += cost;
    excess_cost -= size_min(excess_cost, interval / DEAR_SHARE);
    bool half_would_do =
        cost < interval / CHEAP_SHARE && LARGE_SHARE * heap.largest_request <= eden_wanted / 2;
    cheap_collections = half_would_do ? cheap_collections + 1 : 0;
    if (excess_cost > eden_wanted / FRESH_SHARE) {
        eden_wanted *= 2 * eden_wanted <= eden_allowed() ? 2 : 1;
        excess_cost = 0;
    } else if (cheap_collections >= SHRINK_PATIENCE && eden_wanted > EDEN_SMALLEST) {
        eden_wanted /= 2;
        cheap_collections = 0;
    }
}

static void release_eden_from(char *start)
{
    start = (char *)align_up((uintptr_t)start, HUGE_PAGE);
    if (start >= heap.eden_dirty)
        return;
    release_pages(start, heap.eden_dirty);
    heap.eden_dirty = start;
}

// Leaves room under the limit for all of eden to survive.
static void reset_eden(size_t request)
{
    if (heap.eden.top > heap.eden_dirty)
        heap.eden_dirty = heap.eden.top;
    char *start = EDEN_START;
    size_t size = EDEN_PREFIX + size_min(eden_wanted, heap.options.limit / 4);
    if (stressing) {
        size_t steps = size_min(stress_cost / STRESS_STEP, KILOBYTE);
        memset(heap.eden.start, STRESS_POISON, size_min(space_used(&heap.eden), STRESS_WINDOW));
        start = heap.eden.top < EDEN_START + STRESS_WINDOW ? heap.eden.top : EDEN_START;
        size = size_min(request + 8 * steps * steps * steps, EDEN_ALWAYS_ALLOWED);
    }
    size_t kept = old_used() + space_used(&heap.survivor);
    size_t room = heap.options.limit - size_min(kept, heap.options.limit);
    heap.eden = (Space){start, start, start + size_min(size, room / 16 * 8)};
    map_young_space(&heap.eden);
    if (!stressing)
        release_eden_from(heap.eden.end);
}

static void report(bool is_full, size_t used_before, int64_t start)
{
    int64_t now = monotonic_nanoseconds();
    if (first_collection_time == 0)
        first_collection_time = start;
    last_collection_time = now;
    heap.largest_request = 0;
    soft_clock = (now - first_collection_time) / NANOSECONDS_PER_MILLISECOND;
    totals.peak = size_max(totals.peak, used_before);
    totals.used_after_collection = heap_used();
    CollectionRecord *record = &recent[heap_collection_count() % COUNT_OF(recent)];
    uint64_t number = is_full ? ++totals.full_count : ++totals.minor_count;
    *record = (CollectionRecord){number, is_full, is_asked_for, start, now, used_before, heap_used()};
    last_of_kind[is_full] = *record;
    *(is_full ? &totals.full_nanoseconds : &totals.minor_nanoseconds) += (uint64_t)(now - start);
    if (heap.options.verbose)
        (void)fprintf(stderr, "[gc] %s %zuK->%zuK, next eden %zuK, %.3f ms\n", is_full ? "full" : "minor",
                      used_before / KILOBYTE, heap_used() / KILOBYTE,
                      (size_t)(heap.eden.end - heap.eden.start) / KILOBYTE,
                      (double)(now - start) / NANOSECONDS_PER_MILLISECOND);
}

static void minor_collection(RootFinder *find_roots, size_t request)
{
    int64_t start = monotonic_nanoseconds();
    size_t used_before = heap_used();
    Space emptied = heap.survivor;
    prefer_huge_pages();
    size_t cost = collect_minor(find_roots, size_min(eden_wanted / 4, heap.options.limit / 32));
    if (stressing) {
        memset(emptied.start, STRESS_POISON, space_used(&emptied));
        stress_cost += cost + STRESS_FIXED_COST;
    }
    adapt_eden(cost, start);
    heap.old_allowance = size_max(heap.old_allowance, old_allowance_after(live_before, 1));
    reset_eden(request);
    report(false, used_before, start);
}

static void release_old_from(size_t size)
{
    char *start = OLD_START + align_up(size, HUGE_PAGE);
    if (start >= heap.old_dirty)
        return;
    release_pages(start, heap.old_dirty);
    heap.old_dirty = start;
}

// Arrays that are born old and soon dropped can keep a program in full collections, each of which visits all
// that lives. While they take a great share of the time and free most of what is new, they are spaced out.
static size_t spacing_after(size_t grown, size_t freed, int64_t start)
{
    enum { DEAR_FULL_SHARE = 4 };
    int64_t pause = monotonic_nanoseconds() - start, interval = start - last_of_kind[true].end;
    return !is_asked_for && freed > grown / 2 && pause > interval / DEAR_FULL_SHARE ? 2 : 1;
}

static void full_collection(RootFinder *find_roots, size_t request, bool clear_soft)
{
    int64_t start = monotonic_nanoseconds();
    size_t used_before = heap_used();
    size_t free_megabytes = (heap.options.limit - size_min(live_before, heap.options.limit)) / MEGABYTE;
    size_t patience =
        heap.options.soft_patience != 0 ? heap.options.soft_patience - 1 : SOFT_MILLISECONDS_PER_MEGABYTE;
    int64_t soft_cutoff = soft_clock - (int64_t)(free_megabytes * patience);
    if (old_top > heap.old_dirty)
        heap.old_dirty = old_top;
    collect_full(find_roots, clear_soft ? INT64_MAX : soft_cutoff);

    size_t spacing =
        spacing_after(used_before - size_min(live_before, used_before), used_before - old_used(), start);
    live_before = old_used();
    stress_cost += old_used();
    heap.old_allowance = old_allowance_after(old_used() + request, spacing);
    release_old_from(size_max(heap.old_allowance, old_used()));
    reset_eden(request);
    report(true, used_before, start);
}

static bool fits(size_t request)
{
    return old_used() + request <= heap.options.limit - heap.options.limit / FREE_SHARE;
}

// Like the heap, the memory outside it may grow in proportion to what has turned out to live.
bool heap_has_old_room(size_t size)
{
    size_t external = heap.external - size_min(heap.external, heap.external_kept);
    return old_used() + external + size <= heap.old_allowance;
}

bool heap_collect_for_old_room(RootFinder *find_roots, size_t size)
{
    full_collection(find_roots, size, false);
    if (!fits(size))
        full_collection(find_roots, 0, true);
    return fits(size);
}

static bool needs_full_collection(size_t request)
{
    if (stressing && (totals.minor_count + totals.full_count + 1) % STRESS_MINORS_PER_FULL == 0)
        return true;
    return !heap_has_old_room(request) || !fits(request);
}

static void *allocate_anywhere(size_t size)
{
    void *memory = eden_allocate(size);
    return memory != NULL ? memory : heap_allocate_old(size);
}

void *heap_collect_and_allocate(RootFinder *find_roots, size_t size)
{
    if (!needs_full_collection(size)) {
        minor_collection(find_roots, size);
        if (fits(size + space_used(&heap.survivor)))
            return allocate_anywhere(size);
    }
    fit_eden_to_requests();
    return heap_collect_for_old_room(find_roots, size) ? allocate_anywhere(size) : NULL;
}

void heap_lend_room_for_error(AllocationBuffer *buffer)
{
    if (old_used() > heap.options.limit + ERRORS_PAST_LIMIT)
        return;
    if (heap.eden.end < heap.eden.top + ROOM_FOR_ERROR)
        heap.eden.end = heap.eden.top + ROOM_FOR_ERROR;
    map_young_space(&heap.eden);
    buffer->top = eden_allocate(ROOM_FOR_ERROR);
    buffer->end = buffer->top + ROOM_FOR_ERROR;
    buffer->taken += ROOM_FOR_ERROR;
}

void heap_collect_all(RootFinder *find_roots)
{
    eden_wanted = size_min(eden_wanted, 2 * EDEN_SMALLEST);
    is_asked_for = true;
    full_collection(find_roots, 0, false);
    is_asked_for = false;
    release_old_from(old_used());
    release_pages(YOUNG_START, YOUNG_START + 2 * SURVIVOR_MAXIMUM);
}

void heap_visit_old_objects(void (*visit)(Ref object, void *context), void *context)
{
    for (char *object = OLD_START; object < old_top;
         object += size_of((Object *)object, widen(((Object *)object)->shape)))
        visit(ref_at(object), context);
}
