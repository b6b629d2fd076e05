// Math's functions, and the generator behind Random.
#include "intrinsics/intrinsic.h"

#include <math.h>

// Math.pow leaves C's rules only for a base of 1 or -1.
static double java_pow(double base, double exponent)
{
    if (exponent == 2)
        return base * base;
    return fabs(base) == 1 && !isfinite(exponent) ? NAN : pow(base, exponent);
}

// The bytecode of these methods calls StrictMath, but java never runs it: it has routines of its own, which
// round almost as the C library's do. So these are overrides as well, and -Xplain gives the same results.
// Where the C library's double function is less exact than java's, the long double one stands in.
#define TRANSCENDENTALS(X)                                                                                   \
    X(sin, "(D)D", 17, sin(x))                                                                               \
    X(cos, "(D)D", 17, cos(x))                                                                               \
    X(tan, "(D)D", 17, tan(x))                                                                               \
    X(exp, "(D)D", 17, exp(x))                                                                               \
    X(log, "(D)D", 17, log(x))                                                                               \
    X(log10, "(D)D", 17, (double)log10l(x))                                                                  \
    X(pow, "(DD)D", 17, java_pow(x, args[2].d))                                                              \
    X(tanh, "(D)D", 24, (double)tanhl(x))                                                                    \
    X(cbrt, "(D)D", 25, (double)cbrtl(x))

#define DEFINE(name, descriptor, first_release, result)                                                      \
    INTRINSIC(quick_##name)                                                                                  \
    {                                                                                                        \
        double x = args[0].d;                                                                                \
        return jdk.class_version >= JAVA_VERSION(first_release) && give_double(args, result);                \
    }                                                                                                        \
    static Slot math_##name(Thread *thread, Slot *args)                                                      \
    {                                                                                                        \
        return quick_##name(thread, args) ? args[0] : native_decline(thread);                                \
    }
#define ENTRY(name, descriptor, first_release, result)                                                       \
    {#name, descriptor, .function = math_##name, .intrinsic = quick_##name},

TRANSCENDENTALS(DEFINE)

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

NATIVES(math, "java/lang/Math", TRANSCENDENTALS(ENTRY){"round", "(D)J", .intrinsic = round_half_up},
        {"fma", "(DDD)D", .intrinsic = fused_doubles}, {"fma", "(FFF)F", .intrinsic = fused_floats});

LAYOUT(generator, "java/util/Random", "Ljava/util/concurrent/atomic/AtomicLong;", seed);
LAYOUT(atomic_long, "java/util/concurrent/atomic/AtomicLong", "J", value);

// NULL for a subclass, which may generate its own bits.
static inline int64_t *seed_of(Ref random)
{
    if (!generator_known() || !atomic_long_known() || object_class(random) != generator.class)
        return NULL;
    return &OBJECT_FIELD(int64_t, object_get_ref(random, generator.seed), atomic_long.value);
}

// Random.next, with the constants that its specification gives.
static inline int32_t next_bits(const Thread *thread, int64_t *seed, int bits)
{
    int64_t old = __atomic_load_n(seed, __ATOMIC_RELAXED), next;
    do
        next = (old * INT64_C(0x5deece66d) + 0xb) & ((INT64_C(1) << 48) - 1);
    while (!thread->alone &&
           !__atomic_compare_exchange_n(seed, &old, next, true, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED));
    if (thread->alone)
        *seed = next;
    return (int32_t)(next >> ((48 - bits) & 63));
}

INTRINSIC(next)
{
    int64_t *seed = seed_of(args[0].ref);
    return seed != NULL && give_int(args, next_bits(thread, seed, args[1].i));
}

INTRINSIC(next_int_below)
{
    int64_t *seed = seed_of(args[0].ref);
    int32_t bound = args[1].i, bits;
    if (seed == NULL || bound <= 0)
        return false;
    if ((bound & (bound - 1)) == 0)
        return give_int(args, (int32_t)((int64_t)bound * next_bits(thread, seed, 31) >> 31));
    // The last, incomplete run of `bound` values would favour small results.
    do
        bits = next_bits(thread, seed, 31);
    while (bits - bits % bound > INT32_MAX - (bound - 1));
    return give_int(args, bits % bound);
}

INTRINSIC(next_double)
{
    int64_t *seed = seed_of(args[0].ref);
    if (seed == NULL)
        return false;
    int64_t high = next_bits(thread, seed, 26);
    return give_double(args, (double)((high << 27) + next_bits(thread, seed, 27)) * 0x1p-53);
}

NATIVES(random, "java/util/Random", {"next", "(I)I", .intrinsic = next},
        {"nextInt", "(I)I", .intrinsic = next_int_below}, {"nextDouble", "()D", .intrinsic = next_double});
