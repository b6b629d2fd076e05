// Sorting of primitive values. Equal ones cannot be told apart, so any method gives the JDK's result. This
// one is a radix sort in place (American flag): it takes linear time on any input, and no memory. But it
// makes nothing of order that is there already, so an array that lies in long runs is left to the JDK to
// merge.
#include "intrinsics/intrinsic.h"

#include <math.h>
#include <stdlib.h>

enum {
    RADIX = 256,
    INSERTION_LIMIT = 40,
    LONG_RUN = 8,

    LONGEST_UNBROKEN = 1 << 16
};

// Elements are sorted by keys that compare as unsigned numbers.
typedef struct {
    void *elements;
    unsigned shift;
    uint64_t positive_flip; // what makes a key of an element whose top bit is clear
    uint64_t negative_flip;
    const Thread *yielding; // or NULL
} Sort;

// A long sort must not hold up a collection, so it gives up, and the JDK's finishes the job.
static inline bool must_give_up(Sort sort)
{
    return sort.yielding != NULL && sort.yielding->stack_limit == 0;
}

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

// False if it gives up.
static bool sort_range(Sort sort, int32_t start, int32_t end)
{
    if (end - start <= INSERTION_LIMIT) {
        insertion_sort(sort, start, end);
        return true;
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
        return true;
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
                    return false; // another thread is writing to the array
                store(sort, i, load(sort, next[home]));
                store(sort, next[home]++, bits);
            }
            unplaced |= next[bucket] < ends[bucket];
            if (must_give_up(sort))
                return false;
        }
    }
    for (int32_t bucket = 0; spread_bits > 8 && bucket < RADIX; start = ends[bucket++])
        if (!sort_range(sort, start, ends[bucket]))
            return false;
    return true;
}

// For a sorted array to which a few elements have been added. Both parts are sorted, and the second is short.
static bool merge_tail(Sort sort, int32_t start, int32_t middle, int32_t end)
{
    uint8_t *bytes = sort.elements;
    Sort tail = sort;
    size_t size = (size_t)(end - middle) << sort.shift;
    if ((tail.elements = malloc(size)) == NULL)
        return false;
    memcpy(tail.elements, bytes + ((size_t)middle << sort.shift), size);
    for (int32_t left = end - middle; left > 0; left--) {
        uint64_t bits = load(tail, left - 1);
        int32_t low = start;
        for (int32_t high = middle; low < high;) {
            int32_t probe = low + (high - low) / 2;
            if (key_of(sort, load(sort, probe)) > key_of(sort, bits))
                high = probe;
            else
                low = probe + 1;
        }
        memmove(bytes + ((size_t)(low + left) << sort.shift), bytes + ((size_t)low << sort.shift),
                (size_t)(middle - low) << sort.shift);
        store(sort, low + left - 1, bits);
        middle = low;
    }
    free(tail.elements);
    return true;
}

// Whether the elements often turn from rising to falling or back. Random ones do so at two places in three.
static bool is_shuffled(Sort sort, int32_t start, int32_t end)
{
    int32_t turns = 0;
    bool rising = true;
    for (int32_t i = start + 1; i < end && turns <= (end - start) / LONG_RUN; i++) {
        uint64_t before = key_of(sort, load(sort, i - 1)), key = key_of(sort, load(sort, i));
        bool has_turned = rising ? key < before : key > before;
        turns += has_turned;
        rising ^= has_turned;
    }
    return turns > (end - start) / LONG_RUN;
}

static bool sort_array(const Thread *thread, Ref array, int32_t start, int32_t end)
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
    Sort sort = {ARRAY_ELEMENTS(void, array), shift, sign, floating ? sign | (sign - 1) : sign,
                 end - start > LONGEST_UNBROKEN ? thread : NULL};
    if (end - start <= INSERTION_LIMIT)
        return sort_range(sort, start, end);
    int32_t rest = start + 1;
    while (rest < end && key_of(sort, load(sort, rest - 1)) <= key_of(sort, load(sort, rest)))
        rest++;
    if (end - rest <= (end - start) / LONG_RUN)
        return rest == end || (sort_range(sort, rest, end) && merge_tail(sort, start, rest, end));
    return is_shuffled(sort, start, end) && sort_range(sort, start, end);
}

INTRINSIC(sort)
{
    return sort_array(thread, args[0].ref, 0, array_length(args[0].ref));
}

INTRINSIC(sort_part)
{
    return sort_array(thread, args[0].ref, args[1].i, args[2].i);
}

#define SORTS(type)                                                                                          \
    {"sort", "([" type ")V", .intrinsic = sort},                                                             \
    {                                                                                                        \
        "sort", "([" type "II)V", .intrinsic = sort_part                                                     \
    }

NATIVES(sorts, "java/util/Arrays", SORTS("B"), SORTS("C"), SORTS("S"), SORTS("I"), SORTS("J"), SORTS("F"),
        SORTS("D"));
