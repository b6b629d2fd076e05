// The functions that the JDK's libraries import from libjvm.so, which this executable stands in for.
#include "heap/lock.h"
#include "native/jni/env.h"
#include "native/native.h"
#include "runtime/exception.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void *JVM_FindLibraryEntry(void *library, const char *name)
{
    return dlsym(library, name);
}

jlong JVM_NanoTime(JNIEnv *env UNUSED, jclass class UNUSED)
{
    return monotonic_nanoseconds();
}

char *JVM_NativePath(char *path)
{
    return path;
}

jboolean JVM_IsStaticallyLinked(void)
{
    return JNI_FALSE;
}

jboolean JVM_PrintWarningAtDynamicAgentLoad(void)
{
    return JNI_FALSE;
}

jint JVM_ActiveProcessorCount(void)
{
    return native_available_processors(NULL, NULL).i;
}

jstring JVM_GetTemporaryDirectory(JNIEnv *env)
{
    return (*env)->NewStringUTF(env, "/tmp");
}

// RMI asks, and calls System.gc() if the last full collection seems too long ago. It has no need to here.
jlong JVM_MaxObjectInspectionAge(void)
{
    return 0;
}

void *JVM_RawMonitorCreate(void)
{
    pthread_mutex_t *mutex = malloc(sizeof(pthread_mutex_t));
    if (mutex != NULL)
        *mutex = (pthread_mutex_t)PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
    return mutex;
}

void JVM_RawMonitorDestroy(void *mutex)
{
    pthread_mutex_destroy(mutex);
    free(mutex);
}

jint JVM_RawMonitorEnter(void *mutex)
{
    return pthread_mutex_lock(mutex);
}

void JVM_RawMonitorExit(void *mutex)
{
    pthread_mutex_unlock(mutex);
}

// Unlike vsnprintf, it reports text that does not fit as a failure.
int jio_vsnprintf(char *text, size_t size, const char *format, va_list arguments)
{
    if ((intptr_t)size <= 0)
        return -1;
    int length = vsnprintf(text, size, format, arguments);
    return (size_t)length < size ? length : -1;
}

int jio_snprintf(char *text, size_t size, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = jio_vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return length;
}

int jio_vfprintf(FILE *file, const char *format, va_list arguments)
{
    return vfprintf(file, format, arguments);
}

int jio_fprintf(FILE *file, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vfprintf(file, format, arguments);
    va_end(arguments);
    return length;
}

// Only foreign code calls these, so there is an environment to throw in.
static jlong throw_unimplemented(const char *name)
{
    JNI_ENTRY;
    return throw_new(thread, "java/lang/UnsupportedOperationException", "minijvm does not implement %s",
                     name);
}

static jlong unimplemented_management(void)
{
    return throw_unimplemented("this part of HotSpot's management interface");
}

static jint management_version(void)
{
    return 0x20030000;
}

// libmanagement_ext has the natives of OperatingSystemMXBean. It loads only if it gets a table of functions,
// and calls the third of them at once.
void *JVM_GetManagement(jint version UNUSED)
{
    static void *table[64];
    for (size_t i = 0; i < COUNT_OF(table); i++)
        table[i] = i == 2 ? (void *)management_version : (void *)unimplemented_management;
    return table;
}

#define X(name)                                                                                              \
    jlong JVM_##name(void)                                                                                   \
    {                                                                                                        \
        return throw_unimplemented(__func__);                                                                \
    }
#include "native/jni/libjvm_unused.inc"
