// Where the VM's memory lies. Addresses are fixed, so that a snapshot is a plain dump, an arena pointer fits
// in 32 bits, and the heap's base is a constant in an instruction.
#pragma once

#include <stdint.h>

#define CARD_TABLE_START ((uintptr_t)0x58000000) // a byte for each 512 bytes that a reference reaches
#define ARENA_SPACE_START ((uintptr_t)0x60000000)

// A reference r names the address REFERENCE_BASE + 8 * r. The page of the null reference reads as zeros.
#ifdef MINIJVM_ADDRESS_SANITIZER // its shadow memory starts just under 2 GB
#define ARENA_SPACE_END ((uintptr_t)0x7f000000)
#define REFERENCE_BASE ((uintptr_t)0x200000000000)
#else
#define ARENA_SPACE_END ((uintptr_t)0x100000000)
#define REFERENCE_BASE ((uintptr_t)0x5f000000)
#endif

#define HEAP_SPACE_START (REFERENCE_BASE + (uintptr_t)0xa1000000)
#define HEAP_SPACE_END (REFERENCE_BASE + ((uintptr_t)8 << 32))
// The JDK's image, so that classes in a snapshot can point into it.
#define IMAGE_START (REFERENCE_BASE + ((uintptr_t)9 << 32))
// The marks of a full collection, and the stacks of threads where they must be able to grow.
#define MARKS_START (REFERENCE_BASE + ((uintptr_t)10 << 32))
#define THREAD_STACKS_START (REFERENCE_BASE + ((uintptr_t)11 << 32))

// Marks a global that belongs to the booted VM. It may point into arenas and the executable, nowhere else.
#define VM_STATE __attribute__((section("vm_state")))

// A pointer into an arena or into the executable, in half the space.
typedef uint32_t Narrow;

static inline Narrow narrow(const void *pointer)
{
    return (Narrow)(uintptr_t)pointer;
}

static inline void *widen(Narrow pointer)
{
    return (void *)(uintptr_t)pointer;
}
