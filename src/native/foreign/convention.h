// The foreign-function linker (java.lang.foreign), from JDK 21 on.
//
// The JDK knows the platform's calling convention. It takes structs apart, and asks only that each int, long,
// float or double go to a register or a place on the stack that it names. HotSpot generates machine code for
// that. Here a call is given to libffi as one of a function that takes whole registers, and then the stack's
// words: once the integer registers are used up, further integers land on the stack in order.
#pragma once

#include "runtime/object.h"

#include <ffi.h>

#define FOREIGN_ABI "jdk/internal/foreign/abi/"

// A call's values lie in an array of Slots, which begins with these places. The stack's words follow.
enum {
#ifdef __aarch64__
    INTEGER_REGISTERS = 8,
#else
    INTEGER_REGISTERS = 6,
#endif
    VECTOR_REGISTERS = 8,

    PLACE_TARGET = 0,    // the function's address
    PLACE_RETURN_BUFFER, // where a result in several registers goes
    PLACE_ERRNO,         // where errno is to be saved
    // On AArch64, where a large result goes. On x86-64, a count for a variadic function, which libffi works
    // out.
    PLACE_SPECIAL,
    PLACE_VECTORS,
    PLACE_INTEGERS = PLACE_VECTORS + VECTOR_REGISTERS,
    PLACE_STACK = PLACE_INTEGERS + INTEGER_REGISTERS,

    MOST_RESULT_REGISTERS = 4,
};

// Where one Java argument goes, or comes from.
typedef struct {
    char kind;    // as descriptor_kind gives it. An 'A' is an array, or null, and a long offset follows it.
    uint8_t slot; // among the Java method's arguments
    uint32_t offset; // in bytes, within the array of places
} Move;

// One malloc block, for free().
typedef struct {
    ffi_cif interface;
    uint32_t place_count;
    uint32_t *places;       // for each of libffi's arguments
    bool has_large_result;  // which goes where PLACE_SPECIAL points
    uint8_t result_count;   // of registers
    ffi_type result_struct; // for more than one
    ffi_type *result_types[MOST_RESULT_REGISTERS + 1];
    uint32_t move_count;
    Move moves[];
} Convention;

// From a MethodType, and the VMStorage[] of its arguments and of its result. NULL if there is no memory.
// Never collects.
Convention *convention_new(Ref method_type, Ref argument_storage, Ref result_storage);

// Where the JDK's return buffer has that register of the result.
size_t convention_buffer_offset(const Convention *convention, int index);
