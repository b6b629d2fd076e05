// The native side of Surroundings.java. Loading it disturbs arithmetic, as a library built with -ffast-math
// does.
#include <jni.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#ifdef __x86_64__
#include <xmmintrin.h>

__attribute__((constructor)) static void flush_subnormals(void)
{
    _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
}
#endif

// Deletes the oldest first, and half of them from within a frame of locals of their own.
JNIEXPORT jlong JNICALL Java_Surroundings_makeLocals(JNIEnv *env, jclass class, jint rounds, jint size)
{
    jobject locals[256];
    jlong made = 0;
    for (int round = 0; round < rounds; round++) {
        for (int i = 0; i < size; i++)
            made += (locals[i] = (*env)->NewLocalRef(env, class)) != NULL;
        if (round % 2 == 1)
            (*env)->PushLocalFrame(env, 1);
        for (int i = 0; i < size; i++) {
            made -= !(*env)->IsSameObject(env, locals[i], class);
            (*env)->DeleteLocalRef(env, locals[i]);
        }
        if (round % 2 == 1)
            (*env)->PopLocalFrame(env, NULL);
    }
    return made;
}

JNIEXPORT void JNICALL Java_Surroundings_blockInStdio(JNIEnv *env, jclass class)
{
    int ends[2];
    if (pipe(ends) == 0)
        (void)fgetc(fdopen(ends[0], "r"));
}

static void say_goodbye(void)
{
    (void)puts("exit handler ran");
}

JNIEXPORT void JNICALL Java_Surroundings_registerExitHandler(JNIEnv *env, jclass class)
{
    (void)atexit(say_goodbye);
}
