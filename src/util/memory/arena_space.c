// Hands out blocks of the arena space, which is mapped as it fills.
#include "util/memory/arena_space.h"

#include "util/address_space.h"
#include "util/basics.h"
#include "util/memory/mapping.h"
#include "util/spin_lock.h"

#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

enum { SMALLEST_RETURNED_BLOCK = 16 << 10 }; // smaller ones are cheaper to clear than to fault in again

// Free blocks are zero, apart from this link.
typedef struct FreeBlock {
    struct FreeBlock *next;
} FreeBlock;

static VM_STATE uintptr_t top = ARENA_SPACE_START;
static VM_STATE FreeBlock *free_blocks[64]; // by the logarithm of their size

static int lock;
static uintptr_t anonymous_start = ARENA_SPACE_START; // below it lies the snapshot's file
static uintptr_t huge_start = ARENA_SPACE_START;
static char *mapped_end = (char *)ARENA_SPACE_START;

size_t arena_space_used(void)
{
    return align_up(top, (size_t)getpagesize()) - ARENA_SPACE_START;
}

// A short run adds little to its snapshot, and would only pay for a huge page.
void arena_space_adopt_snapshot(void)
{
    anonymous_start = ARENA_SPACE_START + arena_space_used();
    huge_start = align_up(anonymous_start + HUGE_PAGE_SIZE / 4, HUGE_PAGE_SIZE);
    mapped_end = (char *)anonymous_start;
}

static void map_up_to_top(void)
{
    void (*expect)(void *) = mapping_expect;
    uintptr_t wanted = expect != NULL ? MIN(top + HUGE_PAGE_SIZE / 2, ARENA_SPACE_END) : top;
    if (!mapping_reach(&mapped_end, (void *)wanted, "classes") || (uintptr_t)mapped_end <= huge_start)
        return;
    (void)madvise((void *)huge_start, (uintptr_t)mapped_end - huge_start, MADV_HUGEPAGE);
    if (expect != NULL)
        expect(mapped_end - HUGE_PAGE_SIZE);
}

void arena_space_map_for_snapshot(void)
{
    map_up_to_top();
}

void *arena_space_take(size_t size)
{
    spin_lock(&lock);
    FreeBlock **list = &free_blocks[__builtin_ctzl(size)];
    FreeBlock *block = *list;
    if (block != NULL) {
        *list = block->next;
        block->next = NULL;
    } else {
        if (size > ARENA_SPACE_END - top)
            vm_give_up("out of memory: classes and their code fill all %zu MB of their space",
                       (size_t)(ARENA_SPACE_END - ARENA_SPACE_START) >> 20);
        block = (FreeBlock *)top;
        top += size;
        map_up_to_top();
    }
    spin_unlock(&lock);
    return block;
}

// Whole pages go back to the system, which zeroes them. A page of the snapshot would revert to the file.
static void clear(char *start, size_t size, size_t used)
{
    size_t page_size = (size_t)getpagesize();
    char *first_page = (char *)align_up((uintptr_t)start + sizeof(FreeBlock), page_size);
    char *end = start + size;
    char *last_page = end - (uintptr_t)end % page_size;
    if (size >= SMALLEST_RETURNED_BLOCK && first_page < last_page && (uintptr_t)start >= anonymous_start &&
        madvise(first_page, (size_t)(last_page - first_page), MADV_DONTNEED) == 0) {
        memset(start, 0, (size_t)(first_page - start));
        if (start + used > last_page)
            memset(last_page, 0, (size_t)(start + used - last_page));
    } else {
        memset(start, 0, used);
    }
}

void arena_space_give_back(void *block, size_t size, size_t used)
{
    clear(block, size, used);
    spin_lock(&lock);
    FreeBlock **list = &free_blocks[__builtin_ctzl(size)];
    ((FreeBlock *)block)->next = *list;
    *list = block;
    spin_unlock(&lock);
}
