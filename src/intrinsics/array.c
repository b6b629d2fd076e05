// Intrinsics that copy, fill, compare and hash arrays. Most serve every element type.
#include "intrinsics/intrinsic.h"

static inline unsigned shift_of(Ref array)
{
    return object_class(array)->shape.element_shift;
}

static inline uint8_t *element_at(Ref array, int32_t index)
{
    return ARRAY_ELEMENTS(uint8_t, array) + ((size_t)index << shift_of(array));
}

static inline bool holds_references(const Class *array_class)
{
    return array_class->shape.kind == SHAPE_REFERENCE_ARRAY;
}

// Whether any element of the one array class can be stored in the other. Neither is NULL.
static inline bool can_copy(const Class *from, const Class *to)
{
    if (LIKELY(from == to))
        return from->component != NULL;
    return holds_references(from) && holds_references(to) &&
           (to == jdk.object_array_class || class_is_assignable(from, to));
}

INTRINSIC(array_copy)
{
    Ref from = args[0].ref, to = args[2].ref;
    int32_t count = args[4].i;
    if (from == 0 || to == 0 || !can_copy(object_class(from), object_class(to)) ||
        !range_fits(args[1].i, count, array_length(from)) || !range_fits(args[3].i, count, array_length(to)))
        return false;
    uint8_t *target = element_at(to, args[3].i);
    move_bytes(target, element_at(from, args[1].i), (size_t)count << shift_of(to));
    if (holds_references(object_class(to)) && count != 0)
        heap_write_barrier_range((const Ref *)target, (size_t)count);
    return true;
}

// args[0] from `start`, as a new array of `length` elements.
static inline bool give_copy(Thread *thread, Slot *args, int32_t start, int32_t length, const Class *class)
{
    Ref from = args[0].ref;
    if (!array_has_range(from, start, 0) || length < 0)
        return false;
    int32_t available = array_length(from) - start, count = length < available ? length : available;
    Ref copy = can_copy(object_class(from), class) ? array_try_new(thread, class, length) : 0;
    if (copy != 0)
        move_bytes(ARRAY_ELEMENTS(uint8_t, copy), element_at(from, start), (size_t)count << shift_of(from));
    return give_new(args, copy);
}

INTRINSIC(copy_of)
{
    return give_copy(thread, args, 0, args[1].i, object_class(args[0].ref));
}

INTRINSIC(copy_of_range)
{
    return args[1].i <= args[2].i &&
           give_copy(thread, args, args[1].i, args[2].i - args[1].i, object_class(args[0].ref));
}

INTRINSIC(copy_of_as)
{
    return args[2].ref != 0 && give_copy(thread, args, 0, args[1].i, class_of_mirror(args[2].ref));
}

static inline bool fill_range(Ref array, int32_t start, int32_t end, Slot value)
{
    if (start > end || !array_has_range(array, start, end - start))
        return false;
    const Class *class = object_class(array);
    void *first = element_at(array, start);
    size_t count = (size_t)(end - start);
    if (holds_references(class)) {
        if (value.ref != 0 && !class_is_assignable(object_class(value.ref), class->component))
            return false;
        if (value.ref != 0 && count != 0)
            heap_write_barrier_range(first, count);
    }
#define FILL(type, member)                                                                                   \
    for (size_t i = 0; i < count; i++)                                                                       \
    ((type *)first)[i] = (type)value.member
    if (class->shape.element_shift == 0)
        FILL(int8_t, i);
    else if (class->shape.element_shift == 1)
        FILL(int16_t, i);
    else if (class->shape.element_shift == 2)
        FILL(int32_t, i);
    else
        FILL(int64_t, j);
    return true;
}

INTRINSIC(fill)
{
    return fill_range(args[0].ref, 0, array_length(args[0].ref), args[1]);
}

INTRINSIC(fill_part)
{
    return fill_range(args[0].ref, args[1].i, args[2].i, args[3]);
}

// For arrays of integers, whose elements are equal only when their bits are.
INTRINSIC(equals)
{
    Ref a = args[0].ref, b = args[1].ref;
    return a != 0 && b != 0 &&
           give_int(args, array_length(a) == array_length(b) &&
                              memcmp(element_at(a, 0), element_at(b, 0),
                                     (size_t)array_length(a) << shift_of(a)) == 0);
}

INTRINSIC(hash_ints)
{
    int32_t hash = args[0].ref != 0, length = array_length(args[0].ref);
    for (int32_t i = 0; i < length; i++)
        hash = 31 * hash + ARRAY_ELEMENTS(int32_t, args[0].ref)[i];
    return give_int(args, hash);
}

// (byte[], int start, int length, int hash). The JDK hashes the name of each member of a jar with it.
INTRINSIC(hash_unsigned_bytes)
{
    return array_has_range(args[0].ref, args[1].i, args[2].i) &&
           give_int(args, text_hash(text_latin1(ARRAY_ELEMENTS(uint8_t, args[0].ref) + args[1].i, args[2].i),
                                    args[3].i));
}

#define FOR_ARRAYS_OF(type)                                                                                  \
    {"copyOf", "([" type "I)[" type, .intrinsic = copy_of},                                                  \
        {"copyOfRange", "([" type "II)[" type, .intrinsic = copy_of_range},                                  \
        {"fill", "([" type type ")V", .intrinsic = fill},                                                    \
    {                                                                                                        \
        "fill", "([" type "II" type ")V", .intrinsic = fill_part                                             \
    }
#define FOR_INTEGERS(type)                                                                                   \
    FOR_ARRAYS_OF(type),                                                                                     \
    {                                                                                                        \
        "equals", "([" type "[" type ")Z", .intrinsic = equals                                               \
    }

NATIVES(arrays, "java/util/Arrays", FOR_INTEGERS("Z"), FOR_INTEGERS("B"), FOR_INTEGERS("C"),
        FOR_INTEGERS("S"), FOR_INTEGERS("I"), FOR_INTEGERS("J"), FOR_ARRAYS_OF("F"), FOR_ARRAYS_OF("D"),
        FOR_ARRAYS_OF(OBJECT), {"copyOf", "([" OBJECT "ILjava/lang/Class;)[" OBJECT, .intrinsic = copy_of_as},
        {"hashCode", "([I)I", .intrinsic = hash_ints});
NATIVES(support, "jdk/internal/util/ArraysSupport",
        {"hashCodeOfUnsigned", "([BIII)I", .intrinsic = hash_unsigned_bytes});
NATIVES(array_copy, "java/lang/System", {"arraycopy", NULL, .intrinsic = array_copy});
