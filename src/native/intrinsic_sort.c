// Arrays.sort for primitive types. Equal values cannot be told apart, so any method gives the JDK's result.
// This one is a radix sort in place (American flag): it takes linear time on any input, and no memory.
#include "native/intrinsic.h"

#include <math.h>

enum { RADIX = 256, INSERTION_LIMIT = 40 };

// Elements are sorted by keys that compare as unsigned numbers.
typedef struct {
    void *elements;
    unsigned shift;
    uint64_t positive_flip; // what makes a key of an element whose top bit is clear
    uint64_t negative_flip;
} Sort;

static inline uint64_t load(Sort sort, int32_t index)
{
    return sort.shift == 2   ? ((uint32_t *)sort.elements)[index]
           : sort.shift == 3 ? ((uint64_t *)sort.elements)[index]
           : sort.shift == 1 ? ((uint16_t *)sort.elements)[index]
                             : ((uint8_t *)sort.elements)[index];
}

static inline void store(Sort sort, int32_t index, uint64_t bits)
{
    if (sort.shift == 2)
        ((uint32_t *)sort.elements)[index] = (uint32_t)bits;
    else if (sort.shift == 3)
        ((uint64_t *)sort.elements)[index] = bits;
    else if (sort.shift == 1)
        ((uint16_t *)sort.elements)[index] = (uint16_t)bits;
    else
        ((uint8_t *)sort.elements)[index] = (uint8_t)bits;
}

static inline uint64_t key_of(Sort sort, uint64_t bits)
{
    return bits ^ (bits >> ((8U << sort.shift) - 1) ? sort.negative_flip : sort.positive_flip);
}

static void insertion_sort(Sort sort, int32_t start, int32_t end)
{
    for (int32_t i = start + 1; i < end; i++) {
        uint64_t bits = load(sort, i), key = key_of(sort, bits);
        int32_t place = i;
        for (; place > start && key_of(sort, load(sort, place - 1)) > key; place--)
            store(sort, place, load(sort, place - 1));
        store(sort, place, bits);
    }
}

static void sort_range(Sort sort, int32_t start, int32_t end)
{
    if (end - start <= INSERTION_LIMIT) {
        insertion_sort(sort, start, end);
        return;
    }
    uint64_t lowest = UINT64_MAX, highest = 0;
    bool sorted = true;
    for (int32_t i = start; i < end; i++) {
        uint64_t key = key_of(sort, load(sort, i));
        sorted &= key >= highest;
        lowest = key < lowest ? key : lowest;
        highest = key > highest ? key : highest;
    }
    if (sorted)
        return;
    // Each level takes the top 8 bits of the spread of its keys, which bounds the depth.
    int spread_bits = 64 - __builtin_clzll((highest - lowest) | (RADIX - 1));
#define BUCKET(bits) ((key_of(sort, bits) - lowest) >> (spread_bits - 8) & (RADIX - 1))
    int32_t next[RADIX], ends[RADIX] = {0};
    for (int32_t i = start; i < end; i++)
        ends[BUCKET(load(sort, i))]++;
    for (int32_t bucket = 0, position = start; bucket < RADIX; bucket++) {
        next[bucket] = position;
        ends[bucket] = position += ends[bucket];
    }
    // Every swap puts one element in its bucket. A sweep goes on without waiting for the one that came back.
    for (bool unplaced = true; unplaced;) {
        unplaced = false;
        for (int bucket = 0; bucket < RADIX; bucket++) {
            for (int32_t i = next[bucket]; i < ends[bucket]; i++) {
                uint64_t bits = load(sort, i), home = BUCKET(bits);
                if (UNLIKELY(next[home] == ends[home]))
                    return; // another thread is writing to the array
                store(sort, i, load(sort, next[home]));
                store(sort, next[home]++, bits);
            }
            unplaced |= next[bucket] < ends[bucket];
        }
    }
    for (int32_t bucket = 0; spread_bits > 8 && bucket < RADIX; start = ends[bucket++])
        sort_range(sort, start, ends[bucket]);
}

static bool sort_array(Ref array, int32_t start, int32_t end)
{
    if (start > end || !array_has_range(array, start, end - start))
        return false;
    const Class *class = object_class(array);
    char type = class->component->primitive;
    bool floating = type == 'F' || type == 'D';
    // NaNs go last whatever their sign.
    for (int32_t i = start; floating && i < end; i++)
        if (isnan(type == 'F' ? ARRAY_ELEMENTS(float, array)[i] : ARRAY_ELEMENTS(double, array)[i]))
            return false;
    unsigned shift = class->shape.element_shift;
    uint64_t sign = type == 'C' ? 0 : UINT64_C(1) << ((8U << shift) - 1);
    sort_range((Sort){ARRAY_ELEMENTS(void, array), shift, sign, floating ? sign | (sign - 1) : sign}, start,
               end);
    return true;
}

INTRINSIC(sort)
{
    return sort_array(args[0].ref, 0, array_length(args[0].ref));
}

INTRINSIC(sort_part)
{
    return sort_array(args[0].ref, args[1].i, args[2].i);
}

#define SORTS(type)                                                                                          \
    {"sort", "([" type ")V", .intrinsic = sort},                                                             \
    {                                                                                                        \
        "sort", "([" type "II)V", .intrinsic = sort_part                                                     \
    }

NATIVES(sorts, "java/util/Arrays", SORTS("B"), SORTS("C"), SORTS("S"), SORTS("I"), SORTS("J"), SORTS("F"),
        SORTS("D"));
