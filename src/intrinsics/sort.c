// Sorting of primitive values, strings and boxed integers. Any stable method gives the JDK's result, and
// equal primitive values cannot even be told apart. This one is a radix sort in place (American flag): it
// takes linear time on any input, and no memory. But it makes nothing of order that is there already, so an
// array that lies in long runs is left to the JDK, which merges those.
#include "intrinsics/map_key.h"

#include <math.h>
#include <stdlib.h>

enum {
    RADIX = 256,
    INSERTION_LIMIT = 40,
    LONG_RUN = 8,
    FEWEST_OBJECTS = 8,
    LONGEST_PREFIX = 64,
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
static inline const Thread *yields_if_long(const Thread *thread, int32_t count)
{
    return count > LONGEST_UNBROKEN ? thread : NULL;
}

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

// Counts the places at which a sequence turns from rising to falling or back.
typedef struct {
    int direction; // 0 until two neighbours have differed
    int32_t count;
} Turns;

static inline void note_step(Turns *turns, int order)
{
    int direction = (order > 0) - (order < 0);
    turns->count += direction * turns->direction < 0;
    turns->direction = direction != 0 ? direction : turns->direction;
}

// Random elements turn at two places in three.
static inline bool is_shuffled(Turns turns, int32_t count)
{
    return turns.count > count / LONG_RUN;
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
                 yields_if_long(thread, end - start)};
    if (end - start <= INSERTION_LIMIT)
        return sort_range(sort, start, end);
    int32_t rest = start + 1;
    while (rest < end && key_of(sort, load(sort, rest - 1)) <= key_of(sort, load(sort, rest)))
        rest++;
    if (end - rest <= (end - start) / LONG_RUN)
        return rest == end || (sort_range(sort, rest, end) && merge_tail(sort, start, rest, end));
    Turns turns = {0};
    for (int32_t i = rest; i < end && !is_shuffled(turns, end - start); i++) {
        uint64_t before = key_of(sort, load(sort, i - 1)), key = key_of(sort, load(sort, i));
        note_step(&turns, (key > before) - (key < before));
    }
    return is_shuffled(turns, end - start) && sort_range(sort, start, end);
}

INTRINSIC(sort)
{
    return sort_array(thread, args[0].ref, 0, array_length(args[0].ref));
}

INTRINSIC(sort_part)
{
    return sort_array(thread, args[0].ref, args[1].i, args[2].i);
}

static int compare_places(const void *a, const void *b, void *strings)
{
    uint32_t x = (uint32_t) * (const uint64_t *)a, y = (uint32_t) * (const uint64_t *)b;
    int order = text_compare(text_of(((const Ref *)strings)[x]), text_of(((const Ref *)strings)[y]));
    return order != 0 ? order : (x > y) - (x < y);
}

static int32_t shared_prefix_length(const Ref *strings, int32_t count)
{
    Text prefix = text_of(strings[0]);
    prefix.length = prefix.length < LONGEST_PREFIX ? prefix.length : LONGEST_PREFIX;
    for (int32_t i = 1; i < count && prefix.length > 0; i++) {
        Text text = text_of(strings[i]);
        int32_t length = 0;
        while (length < prefix.length && length < text.length &&
               text_at(text, length) == text_at(prefix, length))
            length++;
        prefix.length = length;
    }
    return prefix.length;
}

// 32 bits that order the keys of a kind: all of a number, or how a string goes on from `start`. False if
// there are none.
static bool rank_key(KeyKind kind, Ref key, int32_t start, uint32_t *rank)
{
    if (kind != KEY_STRING) {
        int64_t number = key_number(kind, key);
        *rank = (uint32_t)number ^ 1U << 31;
        return number == (int32_t)number;
    }
    Text text = text_of(key);
    *rank = 0;
    for (int32_t i = start, c = 0; i < start + 4; i++) {
        c = c >= UINT8_MAX ? UINT8_MAX : i < text.length ? text_at(text, i) : 0;
        *rank = *rank << 8 | (c < UINT8_MAX ? c : UINT8_MAX);
    }
    return true;
}

static int compare_keys(KeyKind kind, Ref a, Ref b)
{
    if (kind == KEY_STRING)
        return text_compare(text_of(a), text_of(b));
    return (key_number(kind, a) > key_number(kind, b)) - (key_number(kind, a) < key_number(kind, b));
}

// Sorts places, each an element's rank above its index. `keys` is a copy that other threads cannot change.
static bool sort_places(const Thread *thread, uint64_t *places, Ref *keys, int32_t count)
{
    KeyKind kind = key_kind(keys[0]);
    for (int32_t i = 0; i < count; i++)
        if (kind == KEY_OTHER || kind == KEY_IDENTITY || object_class(keys[i]) != object_class(keys[0]))
            return false;
    Turns turns = {0};
    for (int32_t i = 1; i < count && !is_shuffled(turns, count); i++)
        note_step(&turns, compare_keys(kind, keys[i], keys[i - 1]));
    if (!is_shuffled(turns, count))
        return false;
    int32_t shared = kind == KEY_STRING ? shared_prefix_length(keys, count) : 0;
    for (int32_t i = 0; i < count; i++) {
        uint32_t rank;
        if (!rank_key(kind, keys[i], shared, &rank))
            return false;
        places[i] = (uint64_t)rank << 32 | (uint32_t)i;
    }
    Sort sort = {places, 3, 0, 0, yields_if_long(thread, count)};
    if (!sort_range(sort, 0, count))
        return false;
    for (int32_t start = 0, end = 1; kind == KEY_STRING && start < count; start = end++) {
        while (end < count && places[end] >> 32 == places[start] >> 32)
            end++;
        if (end - start > LONGEST_UNBROKEN || must_give_up(sort))
            return false;
        if (end - start > 1)
            qsort_r(places + start, (size_t)(end - start), sizeof *places, compare_places, keys);
    }
    return true;
}

// ComparableTimSort.sort(array, start, end, ...), behind every sort of objects in their natural order.
INTRINSIC(sort_naturally)
{
    int32_t count = args[2].i - args[1].i;
    if (count < FEWEST_OBJECTS || !array_has_range(args[0].ref, args[1].i, count))
        return false;
    Ref *elements = ARRAY_ELEMENTS(Ref, args[0].ref) + args[1].i;
    uint64_t *places =
        key_kind(*elements) == KEY_OTHER ? NULL : malloc((size_t)count * (sizeof *places + sizeof(Ref)));
    if (places == NULL)
        return false;
    Ref *keys = memcpy(places + count, elements, (size_t)count * sizeof(Ref));
    bool sorted = sort_places(thread, places, keys, count);
    for (int32_t i = 0; sorted && i < count; i++)
        elements[i] = keys[(uint32_t)places[i]];
    if (sorted)
        heap_write_barrier_range(elements, (size_t)count);
    free(places);
    return sorted;
}

NATIVES(natural_sort, "java/util/ComparableTimSort",
        {"sort", "([" OBJECT "II[" OBJECT "II)V", .intrinsic = sort_naturally});

#define SORTS(type)                                                                                          \
    {"sort", "([" type ")V", .intrinsic = sort},                                                             \
    {                                                                                                        \
        "sort", "([" type "II)V", .intrinsic = sort_part                                                     \
    }

NATIVES(sorts, "java/util/Arrays", SORTS("B"), SORTS("C"), SORTS("S"), SORTS("I"), SORTS("J"), SORTS("F"),
        SORTS("D"));
