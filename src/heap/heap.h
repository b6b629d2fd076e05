// Allocation, the write barrier, and roots that lie in arenas.
#pragma once

#include "heap/shape.h"
#include "util/arena.h"

typedef struct {
    size_t limit;   // -Xmx; 0 for java's default, which the next four shape
    size_t initial; // -Xms: no full collection is needed below this size; may be 0
    size_t memory;  // -XX:MaxRAM; 0 for the machine's
    // -XX:MaxRAMPercentage, MinRAMPercentage and InitialRAMPercentage; 0 for the default.
    double limit_percentage, small_machine_percentage, initial_percentage;
    // -XX:SoftRefLRUPolicyMSPerMB, plus 1; 0 for the default.
    size_t soft_patience;
    bool stress;  // -Xgcstress, which begins with heap_begin_stress
    bool verbose; // -verbose:gc: a line on stderr for each collection
} HeapOptions;

// Once in each process, before a snapshot is mapped or anything is allocated. Reads and writes no VM_STATE.
void heap_start(const HeapOptions *options);
// The boot is over: -Xgcstress, if it was asked for, starts now. If so, the caller must empty its buffer.
bool heap_begin_stress(void);

typedef struct {
    size_t used;
    size_t peak; // of `used`
    size_t used_after_collection;
    size_t committed;
    size_t limit;
    uint64_t minor_count, minor_nanoseconds;
    uint64_t full_count, full_nanoseconds;
} HeapUsage;

HeapUsage heap_usage(void);
// Changes whenever objects may have moved.
uint64_t heap_collection_count(void);

typedef struct {
    uint64_t number; // counts those of its kind from 1
    bool is_full, was_asked_for;
    int64_t start, end; // by monotonic_nanoseconds
    size_t used_before, used_after;
} CollectionRecord;

// Its number is 0 if there has been none of that kind.
CollectionRecord heap_last_collection(bool is_full);
// Iterates over the collections that came after the first `*count`, of which only the latest are remembered.
bool heap_next_collection(uint64_t *count, CollectionRecord *record);

void heap_reset_peak(void);
bool heap_is_verbose(void);
void heap_set_verbose(bool verbose);

// Whole pages.
typedef struct {
    void *start;
    size_t size;
} HeapRegion;

enum { HEAP_REGION_COUNT = 2 };

// Straight after a full collection, the heap is these regions, VM_STATE and the arenas. A later process calls
// heap_start, with any options, and then maps the regions back (private, writable, fixed).
void heap_regions(HeapRegion regions[HEAP_REGION_COUNT]);
// Or it restores VM_STATE, calls this, and copies them back. The heap then has huge pages from the start.
void heap_map_for_snapshot(void);

// A thread's own stretch of the nursery. It is already zeroed.
typedef struct {
    char *top;
    char *end;
    size_t refill_size; // grows while the thread keeps allocating
    uint64_t taken;     // all that the thread has allocated, and what is left in the buffer
} AllocationBuffer;

static inline uint64_t heap_allocated_by(const AllocationBuffer *buffer)
{
    return buffer->taken - (uint64_t)(buffer->end - buffer->top);
}

static inline void heap_empty_buffer(AllocationBuffer *buffer)
{
    buffer->taken = heap_allocated_by(buffer);
    buffer->top = buffer->end = NULL;
    buffer->refill_size /= 2;
}

// `size` is a multiple of 8. Returns NULL when the buffer is too full. Never collects.
static inline void *heap_bump(AllocationBuffer *buffer, size_t size)
{
    char *start = buffer->top;
    if (UNLIKELY(start + size > buffer->end))
        return NULL;
    buffer->top = start + size;
    return start;
}

// Like heap_bump, but takes a new buffer if need be. Returns NULL where only a collection would help, or the
// object is too large for the nursery. Never collects.
void *heap_try_allocate(AllocationBuffer *buffer, size_t size);

// Zeroed memory in the old space, for a little that cannot wait for a collection. It never collects, and may
// pass the limit, so what asks for it again and again must call thread_make_room in between.
void *heap_allocate_old(size_t size);

enum { CARD_SHIFT = 9 };

// Follows every store of a reference into an object, unless the object came from heap_bump or
// heap_try_allocate and no safepoint has passed since.
static inline void heap_write_barrier(const void *field)
{
    *(uint8_t *)(CARD_TABLE_START - (REFERENCE_BASE >> CARD_SHIFT) + ((uintptr_t)field >> CARD_SHIFT)) = 1;
}

void heap_write_barrier_range(const Ref *first, size_t count);

// The references that one class loader's metadata holds: mirrors, resolved constants, operands in code.
// A set that is not permanent is alive only while an object of one of its shapes, a mirror of one, its
// SHAPE_LOADER object or a frame keeps it so. To make it keep another set alive, add a cell that holds one of
// those objects. Zeroed, with `arena` set, it is an empty set.
typedef struct RootSet {
    Arena *arena;
    bool permanent;
    // Called at the end of the full collection that found the set dead, with all threads stopped. It may free
    // the arena, but not block or allocate objects. Sets that die together are told in no particular order.
    void (*died)(struct RootSet *set);
    // The collector's own.
    bool marked;
    size_t external;
    struct RootChunk *chunks;
    struct RootSet *next;
    struct RootSet *next_to_trace;
} RootSet;

// Makes `*cell`, which lies in an arena (or is VM_STATE) and already holds its value, a root for as long as
// the set lives. The collector rewrites it in place; nothing else may. Any running thread may call this.
// Never collects.
void root_set_add(RootSet *set, Ref *cell);
// Shows each of them, while every other thread is stopped.
void root_set_visit(const RootSet *set, void (*visit)(Ref *cell));

// Tells the collector of memory outside the heap that is freed when the set dies, such as a class of a
// loader that can be unloaded. Enough of it brings a full collection forward. Never collects.
void heap_note_external(RootSet *set, size_t bytes);
