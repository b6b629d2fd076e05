// Intrinsics that compare and search strings.
#include "intrinsics/intrinsic.h"

INTRINSIC(equals)
{
    return give_int(args, string_equals_object(args[0].ref, args[1].ref));
}

INTRINSIC(hash_code)
{
    return give_int(args, string_hash(args[0].ref));
}

INTRINSIC(compare_to)
{
    return args[1].ref != 0 && give_int(args, text_compare(text_of(args[0].ref), text_of(args[1].ref)));
}

static unsigned ascii_lower(unsigned c)
{
    return c - 'A' < 26 ? c + ('a' - 'A') : c;
}

INTRINSIC(equals_ignore_case)
{
    Text a = text_of(args[0].ref), b = text_of(args[1].ref);
    if (args[1].ref == 0 || a.length != b.length)
        return give_int(args, false);
    for (int32_t i = 0; i < a.length; i++) {
        unsigned x = text_at(a, i), y = text_at(b, i);
        // Beyond ASCII it takes the Unicode tables.
        if (ascii_lower(x) != ascii_lower(y))
            return (x | y) < 0x80 && give_int(args, false);
    }
    return give_int(args, true);
}

static inline bool occurs_at(Text text, int32_t index, Text part)
{
    if (!range_fits(index, part.length, text.length))
        return false;
    return part.length == 0 || (text_at(text, index) == text_at(part, 0) &&
                                text_compare(text_slice(text, index, part.length), part) == 0);
}

INTRINSIC(starts_with)
{
    return args[1].ref != 0 && give_int(args, occurs_at(text_of(args[0].ref), 0, text_of(args[1].ref)));
}

INTRINSIC(starts_with_at)
{
    return args[1].ref != 0 &&
           give_int(args, occurs_at(text_of(args[0].ref), args[2].i, text_of(args[1].ref)));
}

INTRINSIC(ends_with)
{
    if (args[1].ref == 0)
        return false;
    Text text = text_of(args[0].ref), suffix = text_of(args[1].ref);
    return give_int(args, occurs_at(text, text.length - suffix.length, suffix));
}

INTRINSIC(region_matches)
{
    if (args[2].ref == 0)
        return false;
    Text other = text_of(args[2].ref);
    return range_fits(args[3].i, args[4].i, other.length) &&
           give_int(args,
                    occurs_at(text_of(args[0].ref), args[1].i, text_slice(other, args[3].i, args[4].i)));
}

static inline bool find_char(Slot *args, int32_t from)
{
    Text text = text_of(args[0].ref);
    return (uint32_t)args[1].i <= UINT16_MAX && range_fits(from, 0, text.length) &&
           give_int(args, text_find_char(text, (uint16_t)args[1].i, from));
}

INTRINSIC(index_of_char)
{
    return find_char(args, 0);
}

INTRINSIC(index_of_char_from)
{
    return find_char(args, args[2].i);
}

static inline bool find_string(Slot *args, int32_t from)
{
    Text text = text_of(args[0].ref);
    return args[1].ref != 0 && range_fits(from, 0, text.length) &&
           give_int(args, text_find(text, text_of(args[1].ref), from));
}

INTRINSIC(index_of)
{
    return find_string(args, 0);
}

INTRINSIC(index_of_from)
{
    return find_string(args, args[2].i);
}

INTRINSIC(contains)
{
    return is_string(args[1].ref) && find_string(args, 0) && give_int(args, args[0].i >= 0);
}

static inline bool find_char_backward(Slot *args, int32_t from)
{
    Text text = text_of(args[0].ref);
    if ((uint32_t)args[1].i > UINT16_MAX || from < 0)
        return false;
    int32_t index = from < text.length ? from : text.length - 1;
    while (index >= 0 && text_at(text, index) != args[1].i)
        index--;
    return give_int(args, index);
}

INTRINSIC(last_index_of_char)
{
    return find_char_backward(args, INT32_MAX);
}

INTRINSIC(last_index_of_char_from)
{
    return find_char_backward(args, args[2].i);
}

INTRINSIC(last_index_of_from)
{
    if (args[1].ref == 0 || args[2].i < 0)
        return false;
    Text text = text_of(args[0].ref), wanted = text_of(args[1].ref);
    int32_t index = args[2].i < text.length ? args[2].i : text.length;
    while (index >= 0 && !occurs_at(text, index, wanted))
        index--;
    return give_int(args, index);
}

NATIVES(string_search, "java/lang/String", {"equals", "(" OBJECT ")Z", .intrinsic = equals},
        {"hashCode", "()I", .intrinsic = hash_code}, {"compareTo", "(" STRING ")I", .intrinsic = compare_to},
        {"equalsIgnoreCase", "(" STRING ")Z", .intrinsic = equals_ignore_case},
        {"startsWith", "(" STRING ")Z", .intrinsic = starts_with},
        {"startsWith", "(" STRING "I)Z", .intrinsic = starts_with_at},
        {"endsWith", "(" STRING ")Z", .intrinsic = ends_with},
        {"regionMatches", "(I" STRING "II)Z", .intrinsic = region_matches},
        {"indexOf", "(I)I", .intrinsic = index_of_char},
        {"indexOf", "(II)I", .intrinsic = index_of_char_from},
        {"indexOf", "(" STRING ")I", .intrinsic = index_of},
        {"indexOf", "(" STRING "I)I", .intrinsic = index_of_from},
        {"contains", "(" SEQUENCE ")Z", .intrinsic = contains},
        {"lastIndexOf", "(I)I", .intrinsic = last_index_of_char},
        {"lastIndexOf", "(II)I", .intrinsic = last_index_of_char_from},
        {"lastIndexOf", "(" STRING "I)I", .intrinsic = last_index_of_from});
