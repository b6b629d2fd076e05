// Loads libcrypto, once going without it has cost as much as loading does.
#include "intrinsics/crypto/libcrypto.h"

#include "util/basics.h"

#include <dlfcn.h>
#include <pthread.h>

enum { LOADING_NANOSECONDS = 3000000 };

Libcrypto libcrypto;
static bool is_loaded;

// Other threads may still be encrypting when the process exits, so the library must not clean up then.
static void load(void)
{
    void *library = dlopen("libcrypto.so.3", RTLD_LAZY);
    bool complete = library != NULL;
#define FIND(name) complete = complete && (libcrypto.name = dlsym(library, #name)) != NULL;
    LIBCRYPTO_FUNCTIONS(FIND)
    FIND(SHA1_Transform)
    FIND(SHA256_Transform)
    FIND(SHA512_Transform) complete = complete && libcrypto.OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, NULL);
    __atomic_store_n(&is_loaded, complete, __ATOMIC_RELEASE);
}

bool libcrypto_is_ready(size_t loss)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    static _Thread_local size_t lost;
    if (LIKELY(__atomic_load_n(&is_loaded, __ATOMIC_ACQUIRE)))
        return true;
    if ((lost += loss) < LOADING_NANOSECONDS)
        return false;
    pthread_once(&once, load);
    return is_loaded;
}
