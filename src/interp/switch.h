// The operands of tableswitch and lookupswitch (JVMS 6.5). Both functions give the distance to jump from
// `pc`.
#pragma once

#include "classfile/bytes.h"

// The operands are 32-bit numbers, and start at the next multiple of four bytes from the start of the code.
static inline int32_t switch_operand(const uint8_t *code, const uint8_t *pc, uint64_t position)
{
    return (int32_t)read_u4(code + ((pc - code + 4) & ~3) + 4 * position);
}

// The default distance, the lowest key, the highest, and a distance for each key from one to the other.
static inline int32_t switch_in_table(const uint8_t *code, const uint8_t *pc, int32_t key)
{
    int32_t low = switch_operand(code, pc, 1), high = switch_operand(code, pc, 2);
    return switch_operand(code, pc, key < low || key > high ? 0 : 3 + (uint64_t)(key - low));
}

// The default distance, a count, and so many pairs of a key and a distance, in the order of their keys.
static inline int32_t switch_in_pairs(const uint8_t *code, const uint8_t *pc, int32_t key)
{
    int32_t low = 0, high = switch_operand(code, pc, 1);
    while (low < high) {
        int32_t middle = (low + high) / 2;
        int32_t found = switch_operand(code, pc, 2 + 2 * middle);
        if (found == key)
            return switch_operand(code, pc, 3 + 2 * middle);
        if (found < key)
            low = middle + 1;
        else
            high = middle;
    }
    return switch_operand(code, pc, 0);
}
