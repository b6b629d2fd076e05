// Message digests on libmd's block functions, and checksums on zlib's.
#include "intrinsics/intrinsic.h"

#include <md5.h>
#include <sha1.h>
#include <sha2.h>
#include <zlib.h>

// implCompress0(byte[] block, int offset) mixes one block into the array `state`.
#define DIGEST(id, class_name, word, word_count, block_size, transform)                                      \
    LAYOUT(id, class_name, sizeof(word) == sizeof(int32_t) ? "[I" : "[J", state);                            \
    INTRINSIC(compress_##id)                                                                                 \
    {                                                                                                        \
        if (!id##_known() || !array_has_range(args[1].ref, args[2].i, block_size))                           \
            return false;                                                                                    \
        Ref state = object_get_ref(args[0].ref, id.state);                                                   \
        if (array_length(state) != (word_count))                                                             \
            return false;                                                                                    \
        transform(ARRAY_ELEMENTS(word, state), ARRAY_ELEMENTS(uint8_t, args[1].ref) + args[2].i);            \
        return true;                                                                                         \
    }                                                                                                        \
    NATIVES(id, class_name, {"implCompress0", "([BI)V", .intrinsic = compress_##id})

DIGEST(md5, "sun/security/provider/MD5", uint32_t, 4, MD5_BLOCK_LENGTH, MD5Transform);
DIGEST(sha1, "sun/security/provider/SHA", uint32_t, 5, SHA1_BLOCK_LENGTH, SHA1Transform);
DIGEST(sha256, "sun/security/provider/SHA2", uint32_t, 8, SHA256_BLOCK_LENGTH, SHA256Transform);
DIGEST(sha512, "sun/security/provider/SHA5", uint64_t, 8, SHA512_BLOCK_LENGTH, SHA512Transform);

// The JDK's own natives call the same functions, but through JNI.
#define CHECKSUM(function, class_name, bytes_method)                                                         \
    INTRINSIC(function##_of_byte)                                                                            \
    {                                                                                                        \
        return give_int(args, (int32_t)function((uint32_t)args[0].i, &(uint8_t){(uint8_t)args[1].i}, 1));    \
    }                                                                                                        \
    INTRINSIC(function##_of_bytes)                                                                           \
    {                                                                                                        \
        return array_has_range(args[1].ref, args[2].i, args[3].i) &&                                         \
               give_int(args,                                                                                \
                        (int32_t)function((uint32_t)args[0].i,                                               \
                                          ARRAY_ELEMENTS(uint8_t, args[1].ref) + args[2].i, args[3].i));     \
    }                                                                                                        \
    NATIVES(function, class_name, {"update", "(II)I", .intrinsic = function##_of_byte},                      \
            {bytes_method, "(I[BII)I", .intrinsic = function##_of_bytes})

CHECKSUM(crc32, "java/util/zip/CRC32", "updateBytes0");
CHECKSUM(adler32, "java/util/zip/Adler32", "updateBytes");

#if defined(__x86_64__) && __has_include(<sys/platform/x86.h>)
#include <sys/platform/x86.h>

// updateBytes(int crc, byte[] bytes, int start, int end). zlib lacks this polynomial, which SSE 4.2 has.
__attribute__((target("sse4.2"))) INTRINSIC(castagnoli_of_bytes)
{
    int32_t next = args[2].i, end = args[3].i;
    if (!CPU_FEATURE_ACTIVE(SSE4_2) || !array_has_range(args[1].ref, next, end - next))
        return false;
    const uint8_t *bytes = ARRAY_ELEMENTS(uint8_t, args[1].ref);
    uint32_t crc = (uint32_t)args[0].i;
    for (uint64_t word; end - next >= 8; next += 8) {
        memcpy(&word, bytes + next, sizeof word);
        crc = (uint32_t)__builtin_ia32_crc32di(crc, word);
    }
    for (; next < end; next++)
        crc = __builtin_ia32_crc32qi(crc, bytes[next]);
    return give_int(args, (int32_t)crc);
}

NATIVES(castagnoli, "java/util/zip/CRC32C", {"updateBytes", "(I[BII)I", .intrinsic = castagnoli_of_bytes});
#endif
