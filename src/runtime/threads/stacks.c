// Maps the handles and the Java stack of each thread, one after the other in one range of addresses.
#include "runtime/threads/stacks.h"

#include "runtime/frame.h"
#include "runtime/threads/thread_store.h"
#include "util/machine.h"
#include "util/mapping.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    // Our frames are up to this much larger than java's, and a program must get at least as deep.
    JAVA_STACK_FACTOR = 4,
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

static size_t java_stack_size(const Thread *thread)
{
    return thread->stack_size * JAVA_STACK_FACTOR;
}

// The page that the slack ends in is mapped whole.
static uintptr_t mapped_end(uintptr_t stack_end)
{
    return align_up(stack_end + FRAME_STACK_SLACK, (size_t)getpagesize());
}

static size_t range_size(const Thread *thread)
{
    return mapped_end(HANDLE_BYTES + java_stack_size(thread));
}

bool stacks_extend(Thread *thread, uintptr_t end)
{
    end = align_up(end, GROWTH_STEP);
    uintptr_t mapped = mapped_end(thread->stack_end);
    if (!is_frugal || end > (uintptr_t)thread->stack_start + java_stack_size(thread) ||
        !mapping_try((void *)mapped, mapped_end(end) - mapped))
        return false;
    // A request for a safepoint may have zeroed the limit, and must not be lost.
    uintptr_t unless_zeroed = thread->stack_end;
    thread->stack_end = end;
    __atomic_compare_exchange_n(&thread->stack_limit, &unless_zeroed, end, false, __ATOMIC_SEQ_CST,
                                __ATOMIC_SEQ_CST);
    return true;
}

bool stacks_reserve_handles(Thread *thread, size_t count)
{
    uintptr_t wanted = (uintptr_t)(thread->handle_top + count + SPARE_HANDLES);
    uintptr_t mapped = (uintptr_t)thread->handle_end;
    if (LIKELY(wanted <= mapped))
        return true;
    wanted = align_up(wanted, GROWTH_STEP);
    if (wanted > (uintptr_t)thread->stack_start || !mapping_try((void *)mapped, wanted - mapped))
        return false;
    thread->handle_end = (Ref *)wanted;
    return true;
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

static void lay_out(Thread *thread, char *range, size_t handle_bytes, size_t stack_bytes)
{
    thread->handle_start = thread->handle_top = (Ref *)range;
    thread->handle_end = (Ref *)(range + handle_bytes);
    thread->stack_start = (Slot *)(range + HANDLE_BYTES);
    thread->stack_end = (uintptr_t)thread->stack_start + stack_bytes;
}

static bool map_whole(Thread *thread)
{
    char *range = map_anywhere(range_size(thread));
    if (range != NULL)
        lay_out(thread, range, HANDLE_BYTES, java_stack_size(thread));
    return range != NULL;
}

// Stacks can grow only where the system maps nothing by itself. A Thread keeps its range for its next life.
static bool map_beginnings(Thread *thread)
{
    ThreadRecord *record = thread_record(thread);
    if (record->range_size < range_size(thread)) {
        record->range_size = align_up(range_size(thread), GROWTH_STEP);
        record->range = (char *)next_range;
        next_range += record->range_size;
    }
    lay_out(thread, record->range, 0, GROWTH_STEP);
    if (stacks_reserve_handles(thread, 0) && mapping_try(thread->stack_start, mapped_end(GROWTH_STEP)))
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
    char *deep = (char *)thread->stack_start + GROWTH_STEP;
    (void)madvise(deep, thread->stack_end - (uintptr_t)deep, MADV_DONTNEED);
}
