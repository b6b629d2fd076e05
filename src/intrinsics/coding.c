// The loops at the bottom of the JDK's string and charset code: finding, widening and narrowing runs of ASCII
// or Latin-1.
#include "intrinsics/intrinsic.h"

// `count` characters at `start` of a byte[] or a char[], as the arguments at `args` give them.
static inline bool view(const Slot *args, int32_t count, int coder, Text *text)
{
    Ref array = args[0].ref;
    if (array == 0)
        return false;
    size_t size = (size_t)array_length(array) << object_class(array)->shape.element_shift;
    *text = text_slice((Text){ARRAY_ELEMENTS(uint8_t, array), 0, coder}, args[1].i, count);
    return range_fits(args[1].i, count, (int32_t)(size >> coder));
}

INTRINSIC(count_positives)
{
    Text bytes;
    return view(args, args[2].i, STRING_LATIN1, &bytes) && give_int(args, text_count_below(bytes, 0x80));
}

INTRINSIC(has_negatives)
{
    int32_t count = args[2].i;
    return count_positives(thread, args) && give_int(args, args[0].i != count);
}

// The arguments are a source and its offset, a target and its offset, and a count. Copies the characters up
// to the first that reaches `limit`, and gives their number.
static inline bool copy_while_below(Slot *args, int from_coder, int to_coder, unsigned limit)
{
    Text from, to;
    if (!view(args, args[4].i, from_coder, &from) || !view(args + 2, args[4].i, to_coder, &to))
        return false;
    if (from_coder != STRING_LATIN1 || limit != 0x100)
        from.length = text_count_below(from, limit);
    return give_int(args, text_put(to, 0, from));
}

INTRINSIC(inflate)
{
    return copy_while_below(args, STRING_LATIN1, STRING_UTF16, 0x100);
}

INTRINSIC(decode_ascii)
{
    return copy_while_below(args, STRING_LATIN1, STRING_UTF16, 0x80);
}

INTRINSIC(encode_ascii)
{
    return copy_while_below(args, STRING_UTF16, STRING_LATIN1, 0x80);
}

INTRINSIC(encode_latin1)
{
    return copy_while_below(args, STRING_UTF16, STRING_LATIN1, 0x100);
}

// JDKs differ in what they give when a character does not fit.
INTRINSIC(compress)
{
    Text from;
    return view(args, args[4].i, STRING_UTF16, &from) && text_narrowest_coder(from) == STRING_LATIN1 &&
           encode_latin1(thread, args);
}

NATIVES(string_coding, "java/lang/StringCoding", {"countPositives", "([BII)I", .intrinsic = count_positives},
        {"hasNegatives", "([BII)Z", .intrinsic = has_negatives},
        {"implEncodeISOArray", "([BI[BII)I", .intrinsic = encode_latin1},
        {"implEncodeAsciiArray", "([CI[BII)I", .intrinsic = encode_ascii});
NATIVES(string_decoding, "java/lang/String", {"decodeASCII", "([BI[CII)I", .intrinsic = decode_ascii});
NATIVES(latin1, "java/lang/StringLatin1", {"inflate", "([BI[CII)V", .intrinsic = inflate},
        {"inflate", "([BI[BII)V", .intrinsic = inflate});
NATIVES(utf16, "java/lang/StringUTF16", {"compress", "([CI[BII)I", .intrinsic = compress},
        {"compress", "([BI[BII)I", .intrinsic = compress});
NATIVES(latin1_encoder, "sun/nio/cs/ISO_8859_1$Encoder",
        {"implEncodeISOArray", "([CI[BII)I", .intrinsic = encode_latin1});
