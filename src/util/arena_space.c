#include "util/arena_space.h"

#include "util/address_space.h"
#include "util/basics.h"
#include "util/spin_lock.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    HUGE_PAGE_SIZE = 2 << 20,
    SMALLEST_RETURNED_BLOCK = 16 << 10, // smaller ones are cheaper to clear than to fault in again
};

// Free blocks are zero, apart from this link.
typedef struct FreeBlock {
    struct FreeBlock *next;
} FreeBlock;

static VM_STATE uintptr_t top = ARENA_SPACE_START;
static VM_STATE FreeBlock *free_blocks[64]; // by the logarithm of their size

static int lock;
static uintptr_t anonymous_start; // below it lies the snapshot's file; 0 until the space is reserved

static void reserve(uintptr_t start, uintptr_t huge_start, int placement)
{
    void *space = mmap((void *)start, ARENA_SPACE_END - start, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | placement, -1, 0);
    if (space != (void *)start)
        give_up("cannot reserve address space for classes at %#zx: %s", (size_t)start, strerror(errno));
    madvise((void *)huge_start, ARENA_SPACE_END - huge_start, MADV_HUGEPAGE);
    anonymous_start = start;
}

size_t arena_space_used(void)
{
    return align_up(top, (size_t)getpagesize()) - ARENA_SPACE_START;
}

// A short run adds little to its snapshot, and would only pay for a huge page.
void arena_space_adopt_snapshot(void)
{
    uintptr_t end = ARENA_SPACE_START + arena_space_used();
    reserve(end, align_up(end + HUGE_PAGE_SIZE / 4, HUGE_PAGE_SIZE), MAP_FIXED);
}

void *arena_space_take(size_t size)
{
    spin_lock(&lock);
    if (anonymous_start == 0)
        reserve(ARENA_SPACE_START, ARENA_SPACE_START, MAP_FIXED_NOREPLACE);
    FreeBlock **list = &free_blocks[__builtin_ctzl(size)];
    FreeBlock *block = *list;
    if (block != NULL) {
        *list = block->next;
        block->next = NULL;
    } else {
        if (size > ARENA_SPACE_END - top)
            give_up("out of memory: classes and their code fill all %zu MB of their space",
                    (size_t)(ARENA_SPACE_END - ARENA_SPACE_START) >> 20);
        block = (FreeBlock *)top;
        top += size;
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
