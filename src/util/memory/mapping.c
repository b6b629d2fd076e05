// Maps memory at fixed addresses, as it is needed.
#include "util/memory/mapping.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>

void (*mapping_expect)(void *page);

bool mapping_try(void *start, size_t size)
{
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE;
    return mmap(start, size, PROT_READ | PROT_WRITE, flags, -1, 0) == start;
}

void mapping_make(void *start, size_t size, const char *purpose)
{
    if (!mapping_try(start, size))
        vm_give_up(
            "the system refuses %zu KB more for %s (%s). If `ulimit -v` or `-d` is set, raise it or lower "
            "-Xmx.",
            size >> 10, purpose, strerror(errno));
}

bool mapping_reach(char **end, const void *wanted, const char *purpose)
{
    if (LIKELY((const char *)wanted <= *end))
        return false;
    size_t size = align_up((uintptr_t)wanted, HUGE_PAGE_SIZE) - (uintptr_t)*end;
    mapping_make(*end, size, purpose);
    *end += size;
    return true;
}
