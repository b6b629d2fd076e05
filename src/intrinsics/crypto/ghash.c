// GHASH, the checksum of GCM (NIST SP 800-38D, 6.4): each block is added to the state, which is then
// multiplied by the subkey in the field of 2^128 elements.
#include "intrinsics/crypto/libcrypto.h"
#include "intrinsics/intrinsic.h"

#include <endian.h>

enum { BLOCK = 16, FEWEST_FOR_LIBRARY = 4, NANOSECONDS_PER_BLOCK = 200 };

// A block read as a big-endian number.
typedef __uint128_t Element;

static Element element_of_longs(Ref longs)
{
    return (Element)ARRAY_ELEMENTS(uint64_t, longs)[0] << 64 | ARRAY_ELEMENTS(uint64_t, longs)[1];
}

static Element read_element(const uint8_t *bytes)
{
    uint64_t halves[2];
    memcpy(halves, bytes, BLOCK);
    return (Element)be64toh(halves[0]) << 64 | be64toh(halves[1]);
}

static void write_element(uint8_t *bytes, Element element)
{
    memcpy(bytes, (uint64_t[]){htobe64((uint64_t)(element >> 64)), htobe64((uint64_t)element)}, BLOCK);
}

// Algorithm 1 of the standard, with masks in place of branches, so that its time tells nothing of the key.
static Element multiply(Element x, Element y)
{
    Element product = 0;
    for (int bit = 0; bit < 128; bit++, x <<= 1) {
        product ^= y & -(x >> 127);
        y = y >> 1 ^ ((Element)0xe1 << 120 & -(y & 1));
    }
    return product;
}

// libcrypto's GCM takes its block cipher as a function. It gets the subkey by encrypting zeros, and the mask
// of its tag by encrypting a counter. This "cipher" gives the subkey for both.
static void give_subkey(const unsigned char in[BLOCK] UNUSED, unsigned char out[BLOCK], const void *subkey)
{
    write_element(out, *(const Element *)subkey);
}

// libcrypto hashes only whole messages, and ends each with a block that holds its length. So it is given all
// blocks but the last, and one multiplication here puts that one in the place of the length.
static bool hash_in_library(Element *state, Element subkey, const uint8_t *data, size_t size)
{
    GCM128_CONTEXT *context = libcrypto.CRYPTO_gcm128_new(&subkey, give_subkey);
    if (context == NULL)
        return false;
    uint8_t block[BLOCK] = {0};
    libcrypto.CRYPTO_gcm128_setiv(context, block, 12);
    write_element(block, *state ^ read_element(data));
    libcrypto.CRYPTO_gcm128_aad(context, block, BLOCK);
    libcrypto.CRYPTO_gcm128_aad(context, data + BLOCK, size - 2 * (size_t)BLOCK);
    libcrypto.CRYPTO_gcm128_tag(context, block, BLOCK);
    libcrypto.CRYPTO_gcm128_release(context);
    Element length_block = (Element)(8 * (size - BLOCK)) << 64;
    *state =
        read_element(block) ^ subkey ^ multiply(length_block ^ read_element(data + size - BLOCK), subkey);
    return true;
}

// processBlocks(byte[] data, int offset, int blocks, long[] state, long[] subkey)
INTRINSIC(hash_blocks)
{
    int32_t blocks = args[2].i;
    if (blocks < 0 || blocks > INT32_MAX / BLOCK ||
        !array_has_range(args[0].ref, args[1].i, blocks * BLOCK) || array_length(args[3].ref) < 2 ||
        array_length(args[4].ref) < 2)
        return false;
    const uint8_t *data = ARRAY_ELEMENTS(uint8_t, args[0].ref) + args[1].i;
    size_t size = (size_t)blocks * BLOCK;
    Element state = element_of_longs(args[3].ref), subkey = element_of_longs(args[4].ref);
    bool is_hashed = blocks >= FEWEST_FOR_LIBRARY &&
                     libcrypto_is_ready((size_t)blocks * NANOSECONDS_PER_BLOCK) &&
                     hash_in_library(&state, subkey, data, size);
    for (size_t at = 0; !is_hashed && at < size; at += BLOCK)
        state = multiply(state ^ read_element(data + at), subkey);
    ARRAY_ELEMENTS(uint64_t, args[3].ref)[0] = (uint64_t)(state >> 64);
    ARRAY_ELEMENTS(uint64_t, args[3].ref)[1] = (uint64_t)state;
    return true;
}

NATIVES(ghash, "com/sun/crypto/provider/GHASH", {"processBlocks", "([BII[J[J)V", .intrinsic = hash_blocks});
