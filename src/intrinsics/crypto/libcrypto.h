// OpenSSL's libcrypto, which uses the processor's own instructions for ciphers and digests. Loading it takes
// milliseconds, so that waits until a program has done enough such work to gain by it.
#pragma once

#include <openssl/evp.h>
#include <openssl/modes.h>
#include <stdbool.h>

// clang-format off
#define LIBCRYPTO_FUNCTIONS(X) \
    X(EVP_CIPHER_fetch) X(EVP_CIPHER_free) X(EVP_CIPHER_CTX_new) X(EVP_CIPHER_CTX_free) \
    X(EVP_CIPHER_CTX_set_padding) X(EVP_CipherInit_ex) X(EVP_CipherUpdate) \
    X(CRYPTO_gcm128_new) X(CRYPTO_gcm128_setiv) X(CRYPTO_gcm128_aad) X(CRYPTO_gcm128_tag) \
    X(CRYPTO_gcm128_release) X(OPENSSL_init_crypto)
// clang-format on

// Mixes one block into the words of a digest's state.
typedef void DigestTransform(void *state, const unsigned char *block);

typedef struct {
#define LIBCRYPTO_MEMBER(name) __typeof__(name) *name;
    LIBCRYPTO_FUNCTIONS(LIBCRYPTO_MEMBER)
    DigestTransform *SHA1_Transform, *SHA256_Transform, *SHA512_Transform;
} Libcrypto;

extern Libcrypto libcrypto;

// Whether `libcrypto` can be used. Until it can, each caller says how many nanoseconds it loses by going
// without.
bool libcrypto_is_ready(size_t loss);
