// AES and the loops of its modes, on libcrypto: single blocks, CBC, and the counter mode that GCM builds on.
#include "intrinsics/crypto/libcrypto.h"
#include "intrinsics/intrinsic.h"
#include "native/fingerprint.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#define PROVIDER "com/sun/crypto/provider/"
#define EMBEDDED "L" PROVIDER "SymmetricCipher;"
#define INIT "init", "(Z" STRING "[B)V"

LAYOUT(aes, PROVIDER "AESCrypt", "[B", lastKey);
LAYOUT(chain, PROVIDER "CipherBlockChaining", EMBEDDED "[B", embeddedCipher, r);
LAYOUT(counter, PROVIDER "CounterMode", EMBEDDED "[B[BI", embeddedCipher, counter, encryptedCounter, used);

enum { BLOCK = 16, LONGEST_KEY = 32, NANOSECONDS_PER_BYTE = 50 };

typedef enum { ENCRYPT_BLOCK, DECRYPT_BLOCK, ENCRYPT_CHAIN, DECRYPT_CHAIN, COUNT, USE_COUNT } Use;

// Each thread keeps a context for each use, as making one takes microseconds.
typedef struct {
    EVP_CIPHER_CTX *context;
    int32_t key_length; // 0 while it has no key
    uint8_t key[LONGEST_KEY];
} Engine;

static _Thread_local Engine *engines;
static pthread_key_t engines_key;

static void free_engines(void *memory)
{
    for (Use use = 0; use < USE_COUNT; use++)
        libcrypto.EVP_CIPHER_CTX_free(((Engine *)memory)[use].context);
    explicit_bzero(memory, USE_COUNT * sizeof(Engine));
    free(memory);
}

static void create_engines_key(void)
{
    pthread_key_create(&engines_key, free_engines);
}

static bool make_engines(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    // That `lastKey` is the key is known from AESCrypt.init, which is none of the replaced methods' helpers.
    const Method *init = jdk_find_method(PROVIDER "AESCrypt", INIT);
    if (init == NULL || !method_may_be_replaced(init) ||
        (engines = calloc(USE_COUNT, sizeof(Engine))) == NULL)
        return false;
    pthread_once(&once, create_engines_key);
    pthread_setspecific(engines_key, engines);
    return true;
}

static bool choose_cipher(Engine *engine, Use use, int32_t key_length)
{
    char name[32];
    (void)snprintf(name, sizeof name, "AES-%d-%s", 8 * key_length,
                   use == COUNT           ? "CTR"
                   : use >= ENCRYPT_CHAIN ? "CBC"
                                          : "ECB");
    if (engine->context == NULL)
        engine->context = libcrypto.EVP_CIPHER_CTX_new();
    EVP_CIPHER *cipher = libcrypto.EVP_CIPHER_fetch(NULL, name, NULL);
    bool encrypts = use != DECRYPT_BLOCK && use != DECRYPT_CHAIN;
    bool chosen = cipher != NULL && engine->context != NULL &&
                  libcrypto.EVP_CipherInit_ex(engine->context, cipher, NULL, NULL, NULL, encrypts) &&
                  libcrypto.EVP_CIPHER_CTX_set_padding(engine->context, 0);
    libcrypto.EVP_CIPHER_free(cipher);
    return chosen;
}

// Takes the same time wherever two keys differ.
static bool has_key(const Engine *engine, const uint8_t *key)
{
    uint8_t difference = 0;
    for (int32_t i = 0; i < engine->key_length; i++)
        difference |= engine->key[i] ^ key[i];
    return difference == 0;
}

// A context with the key of `cipher`, for `size` bytes of work. `vector` is null for single blocks. Gives
// NULL if the JDK must do it, as for any cipher but AES.
static EVP_CIPHER_CTX *start(Use use, Ref cipher, Ref vector, int32_t size)
{
    if (!aes_known() || object_class(cipher) != aes.class ||
        (use >= ENCRYPT_CHAIN && array_length(vector) != BLOCK) ||
        !libcrypto_is_ready((size_t)size * NANOSECONDS_PER_BYTE) || (engines == NULL && !make_engines()))
        return NULL;
    Ref key_array = object_get_ref(cipher, aes.lastKey);
    const uint8_t *key = ARRAY_ELEMENTS(uint8_t, key_array);
    int32_t length = array_length(key_array);
    Engine *engine = &engines[use];
    if (length < BLOCK || length > LONGEST_KEY)
        return NULL;
    bool is_new = length != engine->key_length || !has_key(engine, key);
    if (!is_new && vector == 0)
        return engine->context;
    bool is_ready = length == engine->key_length || choose_cipher(engine, use, length);
    memcpy(engine->key, key, (size_t)length);
    is_ready =
        is_ready && libcrypto.EVP_CipherInit_ex(engine->context, NULL, NULL, is_new ? engine->key : NULL,
                                                vector != 0 ? ARRAY_ELEMENTS(uint8_t, vector) : NULL, -1);
    engine->key_length = is_ready ? length : 0;
    return is_ready ? engine->context : NULL;
}

// With whole blocks and a context that has its key, this cannot fail.
static void run(EVP_CIPHER_CTX *context, const uint8_t *from, uint8_t *to, int32_t size)
{
    int written;
    libcrypto.EVP_CipherUpdate(context, to, &written, from, size);
}

// The source and the target of some work. They are the same bytes, or do not overlap.
typedef struct {
    const uint8_t *from;
    uint8_t *to;
} Ends;

// Each of `source` and `target` is an array and an offset.
static bool find_ends(const Slot *source, const Slot *target, int32_t size, Ends *ends)
{
    if (!array_has_range(source[0].ref, source[1].i, size) ||
        !array_has_range(target[0].ref, target[1].i, size))
        return false;
    *ends = (Ends){ARRAY_ELEMENTS(uint8_t, source[0].ref) + source[1].i,
                   ARRAY_ELEMENTS(uint8_t, target[0].ref) + target[1].i};
    return ends->from == ends->to || ends->from + size <= ends->to || ends->to + size <= ends->from;
}

// (byte[] in, int offset, byte[] out, int offset)
static bool run_block(Use use, const Slot *args)
{
    Ends ends;
    EVP_CIPHER_CTX *context =
        find_ends(args + 1, args + 3, BLOCK, &ends) ? start(use, args[0].ref, 0, BLOCK) : NULL;
    if (context != NULL)
        run(context, ends.from, ends.to, BLOCK);
    return context != NULL;
}

INTRINSIC(encrypt_block)
{
    return run_block(ENCRYPT_BLOCK, args);
}

INTRINSIC(decrypt_block)
{
    return run_block(DECRYPT_BLOCK, args);
}

// The modes all take (byte[] in, int offset, int length, byte[] out, int offset). This one keeps the last
// block of cipher text in `r`.
static bool run_chain(Use use, Slot *args)
{
    int32_t size = args[3].i;
    Ends ends;
    if (!chain_known() || size <= 0 || size % BLOCK != 0 || !find_ends(args + 1, args + 4, size, &ends) ||
        (use == DECRYPT_CHAIN && ends.from == ends.to))
        return false;
    Ref vector = object_get_ref(args[0].ref, chain.r);
    EVP_CIPHER_CTX *context = start(use, object_get_ref(args[0].ref, chain.embeddedCipher), vector, size);
    if (context == NULL)
        return false;
    run(context, ends.from, ends.to, size);
    memcpy(ARRAY_ELEMENTS(uint8_t, vector), (use == ENCRYPT_CHAIN ? ends.to : ends.from) + size - BLOCK,
           BLOCK);
    return give_int(args, size);
}

INTRINSIC(encrypt_chain)
{
    return run_chain(ENCRYPT_CHAIN, args);
}

INTRINSIC(decrypt_chain)
{
    return run_chain(DECRYPT_CHAIN, args);
}

// The counter is one big-endian number.
static void advance(uint8_t *number, uint64_t amount)
{
    for (int i = BLOCK - 1; i >= 0; i--, amount >>= 8) {
        amount += number[i];
        number[i] = (uint8_t)amount;
    }
}

// `encryptedCounter` holds the latest block of the key stream, of which `used` bytes are spent.
INTRINSIC(run_counter)
{
    int32_t size = args[3].i, done = 0;
    Ends ends;
    if (!counter_known() || !find_ends(args + 1, args + 4, size, &ends))
        return false;
    Ref self = args[0].ref, number = object_get_ref(self, counter.counter);
    Ref latest = object_get_ref(self, counter.encryptedCounter);
    uint32_t used = OBJECT_FIELD(uint32_t, self, counter.used);
    // Starting a context takes longer than the bytecode does for a few bytes.
    if (size < BLOCK || array_length(latest) != BLOCK)
        return false;
    EVP_CIPHER_CTX *context = start(COUNT, object_get_ref(self, counter.embeddedCipher), number, size);
    if (context == NULL)
        return false;
    uint8_t *stream = ARRAY_ELEMENTS(uint8_t, latest);
    for (; used < BLOCK; done++)
        ends.to[done] = ends.from[done] ^ stream[used++];
    int32_t blocks = (size - done) / BLOCK;
    run(context, ends.from + done, ends.to + done, blocks * BLOCK);
    if ((done += blocks * BLOCK) < size) {
        run(context, (const uint8_t[BLOCK]){0}, stream, BLOCK);
        blocks++;
        for (used = 0; done < size; done++)
            ends.to[done] = ends.from[done] ^ stream[used++];
    }
    advance(ARRAY_ELEMENTS(uint8_t, number), (uint64_t)blocks);
    OBJECT_FIELD(uint32_t, self, counter.used) = used;
    return give_int(args, size);
}

// The entry for init replaces nothing. It has the method's fingerprint listed.
NATIVES(aes, PROVIDER "AESCrypt", {INIT, .intrinsic = NULL},
        {"implEncryptBlock", "([BI[BI)V", .intrinsic = encrypt_block},
        {"implDecryptBlock", "([BI[BI)V", .intrinsic = decrypt_block});
NATIVES(chain, PROVIDER "CipherBlockChaining", {"implEncrypt", "([BII[BI)I", .intrinsic = encrypt_chain},
        {"implDecrypt", "([BII[BI)I", .intrinsic = decrypt_chain});
NATIVES(counter, PROVIDER "CounterMode", {"implCrypt", "([BII[BI)I", .intrinsic = run_counter});
