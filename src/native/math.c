// The functions of java.lang.Math that may be one unit in the last place from the exact value. Their bytecode
// calls StrictMath, but java never runs it: it has routines of its own, which nearly always round correctly,
// as the C library's do. A program must get the same result from each call, so these overrides are required.
#include "native/native.h"
#include "runtime/jdk/jdk.h"

#include <math.h>

// Math.pow leaves C's rules only for a base of 1 or -1. As under java, a square or a square root is rounded
// correctly.
static double java_pow(double base, double exponent)
{
    if (exponent == 2)
        return base * base;
    if (exponent == 0.5 && base > 0)
        return sqrt(base);
    return fabs(base) == 1 && !isfinite(exponent) ? NAN : pow(base, exponent);
}

// A trigonometric function first subtracts a multiple of pi/2. For a huge angle that lies very near such a
// multiple, glibc's double functions keep too few of the remaining bits, and its long double ones keep
// enough.
#define OF_ANGLE(function) (fabs(x) < 0x1p26 ? function(x) : (double)function##l(x))

// Each with the first release whose java has a routine for it. Where the C library's double function is less
// exact than java's, the long double one stands in.
#define FUNCTIONS(X)                                                                                         \
    X(sin, "(D)D", 17, OF_ANGLE(sin))                                                                        \
    X(cos, "(D)D", 17, OF_ANGLE(cos))                                                                        \
    X(tan, "(D)D", 17, OF_ANGLE(tan))                                                                        \
    X(exp, "(D)D", 17, exp(x))                                                                               \
    X(log, "(D)D", 17, log(x))                                                                               \
    X(log10, "(D)D", 17, (double)log10l(x))                                                                  \
    X(pow, "(DD)D", 17, java_pow(x, args[2].d))                                                              \
    X(tanh, "(D)D", 24, (double)tanhl(x))                                                                    \
    X(cbrt, "(D)D", 25, (double)cbrtl(x))

#define DEFINE(name, descriptor, first_release, result)                                                      \
    static bool try_##name(Thread *thread UNUSED, Slot *args)                                                \
    {                                                                                                        \
        double x = args[0].d;                                                                                \
        if (jdk.class_version < JAVA_VERSION(first_release))                                                 \
            return false;                                                                                    \
        args[0].d = result;                                                                                  \
        return true;                                                                                         \
    }                                                                                                        \
    static Slot math_##name(Thread *thread, Slot *args)                                                      \
    {                                                                                                        \
        return try_##name(thread, args) ? args[0] : native_decline(thread);                                  \
    }
FUNCTIONS(DEFINE)

#define ENTRY(name, descriptor, first_release, result)                                                       \
    {#name, descriptor, .required_override = math_##name, .intrinsic = try_##name},
NATIVES(math, "java/lang/Math", FUNCTIONS(ENTRY));
