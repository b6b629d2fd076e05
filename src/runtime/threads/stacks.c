// Maps the handles, the frames and the slots of each thread, one after the other in one range of addresses.
#include "runtime/threads/stacks.h"

#include "runtime/frame.h"
#include "runtime/threads/thread_store.h"
#include "util/machine.h"
#include "util/memory/mapping.h"

#include <malloc.h>
#include <sys/mman.h>

enum {
    // Our frames are up to this much larger than java's, and a program must get at least as deep.
    SLOT_STACK_FACTOR = 4,
#ifdef MINIJVM_ADDRESS_SANITIZER
    C_STACK_FACTOR = 16,
#else
    C_STACK_FACTOR = 3,
#endif
    HANDLE_BYTES = 32 << 20,
    GROWTH_STEP = 64 << 10,
    SPARE_HANDLES = 4096,
    // Under a limit, threads may not take the last of the memory: the program must live to hear of it.
    ROOM_KEPT_FREE = 32 << 20,
};

static bool is_frugal;
static uintptr_t next_range = THREAD_STACKS_START;

void stacks_start(void)
{
    is_frugal = machine_counts_mappings();
    if (is_frugal) // or malloc maps 64 MB for each of the first threads
        mallopt(M_ARENA_MAX, 1);
}

size_t stacks_c_size(size_t stack_size)
{
    size_t lean = align_up(stack_size / 4 * 3, GROWTH_STEP);
    if (is_frugal)
        return lean > C_STACK_RESERVE ? lean : C_STACK_RESERVE;
    return stack_size * C_STACK_FACTOR + C_STACK_RESERVE;
}

// One of a thread's stacks. `spare` bytes past its end are mapped too.
typedef struct {
    size_t offset; // in the thread's range
    size_t most;
    size_t spare;
} Stack;

static const Stack handle_stack = {0, HANDLE_BYTES, 0};

static size_t offset_after(Stack stack)
{
    return align_up(stack.offset + stack.most + stack.spare, GROWTH_STEP);
}

static Stack frame_stack(const Thread *thread)
{
    return (Stack){offset_after(handle_stack), thread->stack_size, SPARE_FRAMES * sizeof(Frame)};
}

static Stack slot_stack(const Thread *thread)
{
    return (Stack){offset_after(frame_stack(thread)), thread->stack_size * SLOT_STACK_FACTOR,
                   SPARE_SLOTS * sizeof(Slot)};
}

static size_t range_size(const Thread *thread)
{
    return offset_after(slot_stack(thread));
}

// Moves a stack's `*end`, which is NULL while it has no memory, to `wanted` or beyond.
static bool lengthen(const Thread *thread, Stack stack, char **end, const void *wanted)
{
    char *start = (char *)thread->handle_start + stack.offset;
    if (*end != NULL && (const char *)wanted <= *end)
        return true;
    if ((const char *)wanted > start + stack.most)
        return false;
    size_t old_size = *end != NULL ? align_up((size_t)(*end - start) + stack.spare, GROWTH_STEP) : 0;
    size_t size = align_up((size_t)((const char *)wanted - start) + stack.spare, GROWTH_STEP);
    if (size > old_size && !mapping_try(start + old_size, size - old_size))
        return false;
    *end = start + (size - stack.spare < stack.most ? size - stack.spare : stack.most);
    return true;
}

bool stacks_grow(Thread *thread, const Frame *frame, const Slot *end)
{
    uintptr_t unless_zeroed = thread->stack_end;
    if (!lengthen(thread, frame_stack(thread), (char **)&thread->last_frame, frame + 1) ||
        !lengthen(thread, slot_stack(thread), (char **)&thread->stack_end, end))
        return false;
    // A request for a safepoint may have zeroed the limit, and must not be lost.
    __atomic_compare_exchange_n(&thread->stack_limit, &unless_zeroed, thread->stack_end, false,
                                __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
    return true;
}

bool stacks_reserve_handles(Thread *thread, size_t count)
{
    return lengthen(thread, handle_stack, (char **)&thread->handle_end,
                    thread->handle_top + count + SPARE_HANDLES);
}

void stacks_add_handles(Thread *thread)
{
    if (!stacks_reserve_handles(thread, 1))
        vm_give_up("out of memory: there is no room for a thread's handles");
}

static void *map_anywhere(size_t size)
{
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
    return memory != MAP_FAILED ? memory : NULL;
}

static void lay_out(Thread *thread, char *range)
{
    thread->handle_start = thread->handle_top = (Ref *)range;
    thread->first_frame = (Frame *)(range + frame_stack(thread).offset);
    thread->stack_start = (Slot *)(range + slot_stack(thread).offset);
    thread->handle_end = NULL;
    thread->last_frame = NULL;
    thread->stack_end = 0;
}

static bool map_whole(Thread *thread)
{
    char *range = map_anywhere(range_size(thread));
    if (range == NULL)
        return false;
    lay_out(thread, range);
    thread->handle_end = (Ref *)(range + handle_stack.most);
    thread->last_frame = thread->first_frame + frame_stack(thread).most / sizeof(Frame);
    thread->stack_end = (uintptr_t)thread->stack_start + slot_stack(thread).most;
    return true;
}

// Stacks can grow only where the system maps nothing by itself. A Thread keeps its range for its next life.
static bool map_beginnings(Thread *thread)
{
    ThreadRecord *record = thread_record(thread);
    if (record->range_size < range_size(thread)) {
        record->range_size = range_size(thread);
        record->range = (char *)next_range;
        next_range += record->range_size;
    }
    lay_out(thread, record->range);
    if (stacks_reserve_handles(thread, 0) && stacks_grow(thread, thread->first_frame, thread->stack_start))
        return true;
    stacks_unmap(thread);
    return false;
}

static bool leaves_room(const Thread *thread)
{
    size_t size = ROOM_KEPT_FREE + stacks_c_size(thread->stack_size);
    void *trial = map_anywhere(size);
    return trial != NULL && munmap(trial, size) == 0;
}

bool stacks_map(Thread *thread)
{
    bool is_main = thread == threads_first();
    if (is_frugal && !is_main && !leaves_room(thread))
        return false;
    if (thread->handle_start == NULL && !(is_frugal ? map_beginnings(thread) : map_whole(thread)))
        return false;
    thread->handle_top = thread->handle_start;
    thread->stack_limit = thread->stack_end;
    return true;
}

void stacks_unmap(Thread *thread)
{
    munmap(thread->handle_start, range_size(thread));
    thread->handle_start = thread->handle_top = NULL;
}

void stacks_trim(const Thread *thread)
{
    const Stack stacks[] = {frame_stack(thread), slot_stack(thread)};
    for (size_t i = 0; i < COUNT_OF(stacks); i++)
        (void)madvise((char *)thread->handle_start + stacks[i].offset + GROWTH_STEP,
                      stacks[i].most - GROWTH_STEP, MADV_DONTNEED);
}
