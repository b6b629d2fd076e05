// Keeps a few chunks at hand, so that a passing arena touches no fresh page.
#include "util/memory/scratch_space.h"

#include "util/basics.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

// Unlike calloc's, these are zero without having been touched.
static _Alignas(max_align_t) char first_blocks[8][SCRATCH_CHUNK_SIZE];
static size_t first_blocks_taken;
static void *spare_blocks[COUNT_OF(first_blocks)]; // zeroed

static void *take_small(void)
{
    for (size_t i = 0; i < COUNT_OF(spare_blocks); i++) {
        void *spare = __atomic_exchange_n(&spare_blocks[i], NULL, __ATOMIC_ACQUIRE);
        if (spare != NULL)
            return spare;
    }
    size_t next = __atomic_fetch_add(&first_blocks_taken, 1, __ATOMIC_RELAXED);
    return next < COUNT_OF(first_blocks) ? first_blocks[next] : calloc(1, SCRATCH_CHUNK_SIZE);
}

// Linux aligns a mapping of this size, so one fault brings in all of it.
static void *take_huge(void)
{
    void *block =
        mmap(NULL, HUGE_SCRATCH_CHUNK_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED)
        return NULL;
    (void)madvise(block, HUGE_SCRATCH_CHUNK_SIZE, MADV_HUGEPAGE);
    return block;
}

void *scratch_space_take(size_t size)
{
    void *block = size == SCRATCH_CHUNK_SIZE        ? take_small()
                  : size == HUGE_SCRATCH_CHUNK_SIZE ? take_huge()
                                                    : calloc(1, size);
    if (block == NULL)
        vm_give_up("out of memory: cannot allocate %zu bytes", size);
    return block;
}

void scratch_space_give_back(void *block, size_t size, size_t used)
{
    if (size == HUGE_SCRATCH_CHUNK_SIZE) {
        munmap(block, size);
        return;
    }
    if (size == SCRATCH_CHUNK_SIZE) {
        memset(block, 0, used);
        for (size_t i = 0; block != NULL && i < COUNT_OF(spare_blocks); i++)
            block = __atomic_exchange_n(&spare_blocks[i], block, __ATOMIC_ACQ_REL);
    }
    if ((uintptr_t)block - (uintptr_t)first_blocks >= sizeof first_blocks)
        free(block);
}
