// The generator behind java.util.Random.
#include "intrinsics/intrinsic.h"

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
    int64_t old, next;
    do {
        old = __atomic_load_n(seed, __ATOMIC_RELAXED);
        next = (old * INT64_C(0x5deece66d) + 0xb) & ((INT64_C(1) << 48) - 1);
    } while (!thread->alone && !__sync_bool_compare_and_swap(seed, old, next));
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
