// The loops of java.util.Base64 over whole groups of three bytes and four letters (RFC 4648). Both take
// (byte[] source, int start, int end, byte[] target, int offset, boolean isURL).
#include "intrinsics/intrinsic.h"

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
static const char alphabets[2][65] = {LETTERS "+/", LETTERS "-_"};

LAYOUT(decoder, "java/util/Base64$Decoder", "[I[I", fromBase64, fromBase64URL);

INTRINSIC(encode)
{
    int32_t size = args[3].i - args[2].i;
    if (!array_has_range(args[1].ref, args[2].i, size) || size % 3 != 0 || size > INT32_MAX / 2 ||
        !array_has_range(args[4].ref, args[5].i, size / 3 * 4))
        return false;
    const uint8_t *from = ARRAY_ELEMENTS(uint8_t, args[1].ref) + args[2].i;
    uint8_t *to = ARRAY_ELEMENTS(uint8_t, args[4].ref) + args[5].i;
    const char *alphabet = alphabets[args[6].i != 0];
    for (const uint8_t *end = from + size; from < end; from += 3) {
        uint32_t bits = from[0] << 16 | from[1] << 8 | from[2];
        for (int shift = 18; shift >= 0; shift -= 6)
            *to++ = (uint8_t)alphabet[bits >> shift & 63];
    }
    return true;
}

// It stops at a group with anything but letters, or for which there is no room, and gives the number of bytes
// made. The JDK goes on from there.
INTRINSIC(decode)
{
    int32_t size = args[3].i - args[2].i;
    if (!decoder_known() || !array_has_range(args[1].ref, args[2].i, size) ||
        !array_has_range(args[4].ref, args[5].i, 0))
        return false;
    Ref table = object_get_ref(decoder.class->mirror, args[6].i ? decoder.fromBase64URL : decoder.fromBase64);
    if (array_length(table) <= UINT8_MAX)
        return false;
    const int32_t *values = ARRAY_ELEMENTS(int32_t, table);
    const uint8_t *from = ARRAY_ELEMENTS(uint8_t, args[1].ref) + args[2].i;
    uint8_t *to = ARRAY_ELEMENTS(uint8_t, args[4].ref) + args[5].i;
    int32_t room = array_length(args[4].ref) - args[5].i, made = 0;
    for (; size >= 4 && room - made >= 3; size -= 4, from += 4) {
        // What is no letter has a negative value, which stays so when it is shifted.
        int32_t bits = values[from[0]] * (1 << 18) | values[from[1]] * (1 << 12) |
                       values[from[2]] * (1 << 6) | values[from[3]];
        if (bits < 0)
            break;
        for (int shift = 16; shift >= 0; shift -= 8)
            to[made++] = (uint8_t)(bits >> shift);
    }
    return give_int(args, made);
}

NATIVES(encoder, "java/util/Base64$Encoder", {"encodeBlock", "([BII[BIZ)V", .intrinsic = encode});
NATIVES(decoder, "java/util/Base64$Decoder", {"decodeBlock", "([BII[BIZZ)I", .intrinsic = decode});
