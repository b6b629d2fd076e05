// The few things that every module wants.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define UNUSED __attribute__((unused))

// `alignment` is a power of two.
static inline size_t align_up(size_t size, size_t alignment)
{
    return (size + alignment - 1) & ~(alignment - 1);
}

// For a fault of the VM's own: prints the message on stderr and aborts, which shows the C stack.
_Noreturn void fatal(const char *format, ...) __attribute__((format(printf, 1, 2)));
// For surroundings in which the VM cannot go on, such as a damaged JDK or too little memory: prints the
// message on stderr and exits with status 1.
_Noreturn void vm_give_up(const char *format, ...) __attribute__((format(printf, 1, 2)));

// As realloc, but gives up if memory runs out.
void *checked_realloc(void *memory, size_t size);
