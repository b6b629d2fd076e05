// JNI: each thread's environment, and the passage between foreign code and the VM.
#include "native/jni/env.h"

#include <pthread.h>

_Thread_local JniEnv jni_env;

static JniTable table;

static void fill_table(void)
{
    jni_add_references(&table);
    jni_add_classes(&table);
    jni_add_objects(&table);
    jni_add_calls(&table);
    jni_add_fields(&table);
    jni_add_arrays(&table);
    jni_add_strings(&table);
}

void jni_env_start(Thread *thread)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_table);
    jni_env = (JniEnv){.functions = &table.functions, .thread = thread};
}
