// The checksums of java.util.zip, on libdeflate.
#include "intrinsics/intrinsic.h"

#include <libdeflate.h>

// The JDK's own natives go through JNI to zlib, which does not use the processor's vector instructions.
#define CHECKSUM(function, class_name, bytes_method)                                                         \
    INTRINSIC(function##_of_byte)                                                                            \
    {                                                                                                        \
        return give_int(                                                                                     \
            args, (int32_t)libdeflate_##function((uint32_t)args[0].i, &(uint8_t){(uint8_t)args[1].i}, 1));   \
    }                                                                                                        \
    INTRINSIC(function##_of_bytes)                                                                           \
    {                                                                                                        \
        return array_has_range(args[1].ref, args[2].i, args[3].i) &&                                         \
               give_int(args, (int32_t)libdeflate_##function(                                                \
                                  (uint32_t)args[0].i, ARRAY_ELEMENTS(uint8_t, args[1].ref) + args[2].i,     \
                                  args[3].i));                                                               \
    }                                                                                                        \
    NATIVES(function, class_name, {"update", "(II)I", .intrinsic = function##_of_byte},                      \
            {bytes_method, "(I[BII)I", .intrinsic = function##_of_bytes})

CHECKSUM(crc32, "java/util/zip/CRC32", "updateBytes0");
CHECKSUM(adler32, "java/util/zip/Adler32", "updateBytes");

#if defined(__x86_64__) && __has_include(<sys/platform/x86.h>)
#include <sys/platform/x86.h>

// libdeflate lacks this polynomial, which SSE 4.2 has.
__attribute__((target("sse4.2"))) static bool give_castagnoli(Slot *args, const uint8_t *bytes, int32_t next,
                                                              int32_t end)
{
    if (!CPU_FEATURE_ACTIVE(SSE4_2))
        return false;
    uint32_t crc = (uint32_t)args[0].i;
    for (uint64_t word; end - next >= 8; next += 8) {
        memcpy(&word, bytes + next, sizeof word);
        crc = (uint32_t)__builtin_ia32_crc32di(crc, word);
    }
    for (; next < end; next++)
        crc = __builtin_ia32_crc32qi(crc, bytes[next]);
    return give_int(args, (int32_t)crc);
}

// (int crc, byte[] bytes, int start, int end)
INTRINSIC(castagnoli_of_bytes)
{
    return array_has_range(args[1].ref, args[2].i, args[3].i - args[2].i) &&
           give_castagnoli(args, ARRAY_ELEMENTS(uint8_t, args[1].ref), args[2].i, args[3].i);
}

// (int crc, long address, int start, int end)
INTRINSIC(castagnoli_of_buffer)
{
    return give_castagnoli(args, (const uint8_t *)args[1].j, args[3].i, args[4].i);
}

NATIVES(castagnoli, "java/util/zip/CRC32C", {"updateBytes", "(I[BII)I", .intrinsic = castagnoli_of_bytes},
        {"updateDirectByteBuffer", "(IJII)I", .intrinsic = castagnoli_of_buffer});
#endif
