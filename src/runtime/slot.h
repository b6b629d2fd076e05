// A local variable, an operand or an argument.
#pragma once

#include "heap/shape.h"

// A long or a double lies whole in the first of its two slots. Booleans, bytes, chars and shorts are ints.
// Bits beyond the member that was written are undefined.
typedef union {
    int32_t i;
    int64_t j;
    float f;
    double d;
    Ref ref;
} Slot;
