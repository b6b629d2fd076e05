// The block functions of MD5, SHA-1 and SHA-2. libmd's are at hand at once, and libcrypto's are several times
// as quick on a processor that has instructions for them.
#include "intrinsics/crypto/libcrypto.h"
#include "intrinsics/intrinsic.h"

#include <md5.h>
#include <sha1.h>
#include <sha2.h>

enum { NANOSECONDS_PER_BYTE = 2 };

// implCompress0(byte[] block, int offset) mixes one block into the array `state`.
#define DIGEST(id, class_name, descriptor, word_count, block_size, transform)                                \
    LAYOUT(id, class_name, descriptor, state);                                                               \
    INTRINSIC(compress_##id)                                                                                 \
    {                                                                                                        \
        if (!id##_known() || !array_has_range(args[1].ref, args[2].i, block_size))                           \
            return false;                                                                                    \
        Ref state = object_get_ref(args[0].ref, id.state);                                                   \
        if (array_length(state) != (word_count))                                                             \
            return false;                                                                                    \
        void *words = ARRAY_ELEMENTS(void, state);                                                           \
        const uint8_t *block = ARRAY_ELEMENTS(uint8_t, args[1].ref) + args[2].i;                             \
        transform;                                                                                           \
        return true;                                                                                         \
    }                                                                                                        \
    NATIVES(id, class_name, {"implCompress0", "([BI)V", .intrinsic = compress_##id})

// libcrypto's functions take a context, but touch only its first words, which are the state.
#define QUICKER(name)                                                                                        \
    libcrypto_is_ready((size_t)name##_BLOCK_LENGTH *NANOSECONDS_PER_BYTE)                                    \
        ? libcrypto.name##_Transform(words, block)                                                           \
        : name##Transform(words, block)

DIGEST(md5, "sun/security/provider/MD5", "[I", 4, MD5_BLOCK_LENGTH, MD5Transform(words, block));
DIGEST(sha1, "sun/security/provider/SHA", "[I", 5, SHA1_BLOCK_LENGTH, QUICKER(SHA1));
DIGEST(sha256, "sun/security/provider/SHA2", "[I", 8, SHA256_BLOCK_LENGTH, QUICKER(SHA256));
DIGEST(sha512, "sun/security/provider/SHA5", "[J", 8, SHA512_BLOCK_LENGTH, QUICKER(SHA512));
