// The generated tables of operations, and constant folding by the operations' own bodies.
#include "optimizer/emit/operation.h"

#include "optimizer/emit/bit_arithmetic.h"

#include "operation_tables.inc"

#define JUMP() result.i = 1
#define FORGET_ACCUMULATORS()

Slot operation_fold(Operation operation, const Slot *inputs, const uint32_t *immediates)
{
    Slot result = {.j = 0};
    switch (operation) {
#include "operation_folds.inc"
    default:
        fatal("operation %d cannot be folded", operation);
    }
    return result;
}
