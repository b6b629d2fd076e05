// Math.round and Math.fma, whose results are specified exactly, and whose bytecode is slow.
#include "intrinsics/intrinsic.h"

#include <math.h>

INTRINSIC(round_half_up)
{
    double value = args[0].d;
    if (!(fabs(value) < 0x1p52))
        return false;
    double below = floor(value);
    return give_long(args, (int64_t)below + (value >= below + 0.5));
}

INTRINSIC(fused_doubles)
{
    return give_double(args, fma(args[0].d, args[2].d, args[4].d));
}

INTRINSIC(fused_floats)
{
    args[0].f = fmaf(args[0].f, args[1].f, args[2].f);
    return true;
}

NATIVES(math, "java/lang/Math", {"round", "(D)J", .intrinsic = round_half_up},
        {"fma", "(DDD)D", .intrinsic = fused_doubles}, {"fma", "(FFF)F", .intrinsic = fused_floats});
