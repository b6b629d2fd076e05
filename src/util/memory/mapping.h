// Zeroed memory at an address of the VM's choosing (see address_space.h). Nothing is reserved ahead: the
// system never picks those addresses by itself, and `ulimit -v` and `-d` count all that is mapped, used or
// not.
#pragma once

#include "util/basics.h"

// `start` is a page's. False, with errno set, if the system refuses or the place is taken.
bool mapping_try(void *start, size_t size);
// The same, but gives up, saying that there is no memory for `purpose`.
void mapping_make(void *start, size_t size, const char *purpose);
// Lengthens a mapping that ends at `*end`, by whole huge pages, to reach `wanted`. Returns whether it had to.
bool mapping_reach(char **end, const void *wanted, const char *purpose);

enum { HUGE_PAGE_SIZE = 2 << 20 };

// Says that the huge page which starts at `page` is fresh, and will be used soon. A part may set this, to
// have another processor take the fault.
extern void (*mapping_expect)(void *page);
