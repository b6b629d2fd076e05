// How large the heap may grow when -Xmx does not say. The rule is java's, so that a program that fits its
// container under one fits it under the other.
#include "heap/space.h"
#include "util/machine.h"

// What is enough for a small program. A machine that would get less by the usual share gets a larger one.
#define MODEST_HEAP (125 * MEGABYTE)

enum { USUAL_PERCENTAGE = 25, SMALL_MACHINE_PERCENTAGE = 50 };

static size_t share_of(size_t memory, double percentage, double unless_given)
{
    return (size_t)((double)memory * (percentage > 0 ? percentage : unless_given) / 100);
}

void heap_choose_sizes(HeapOptions *options)
{
    size_t memory = options->memory != 0 ? options->memory : machine_memory();
    if (options->limit == 0) {
        size_t small = share_of(memory, options->small_machine_percentage, SMALL_MACHINE_PERCENTAGE);
        size_t usual = size_max(share_of(memory, options->limit_percentage, USUAL_PERCENTAGE), MODEST_HEAP);
        size_t limit = size_min(small < MODEST_HEAP ? small : usual, machine_address_space() / 2);
        options->limit = size_max(size_max(limit, options->initial), HUGE_PAGE);
    }
    if (options->initial == 0)
        options->initial = size_min(share_of(memory, options->initial_percentage, 0), options->limit);
}
