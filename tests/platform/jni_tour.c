// The natives of JniTour.java.
#include <jni.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>

#define NATIVE(type, name, ...)                                                                              \
    JNIEXPORT type Java_JniTour_##name(JNIEnv *env, jclass class __VA_OPT__(, ) __VA_ARGS__)
#define JNI(function, ...) (*env)->function(env __VA_OPT__(, ) __VA_ARGS__)
#define STRING "Ljava/lang/String;"

static JavaVM *vm;
static jobject strong;
static jweak weak;

__attribute__((format(printf, 2, 3))) static jstring text(JNIEnv *env, const char *format, ...)
{
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    return JNI(NewStringUTF, line);
}

static void call_static(JNIEnv *env, jclass class, const char *name)
{
    JNI(CallStaticVoidMethod, class, JNI(GetStaticMethodID, class, name, "()V"));
}

static jint add_one(JNIEnv *env, jclass class, jint value)
{
    return value + 1;
}

JNIEXPORT jint JNI_OnLoad(JavaVM *given, void *reserved)
{
    vm = given;
    JNIEnv *env;
    if ((*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_8) != JNI_OK)
        return JNI_ERR;
    JNINativeMethod entry = {"registered", "(I)I", add_one};
    return JNI(RegisterNatives, JNI(FindClass, "JniTour"), &entry, 1) == JNI_OK ? JNI_VERSION_10 : JNI_ERR;
}

// Declared wider than Java has them, to leave dirt in the upper bits.
NATIVE(jint, narrow, jint value)
{
    return value;
}

NATIVE(jint, truth, jint value)
{
    return value;
}

NATIVE(jfloat, half, jfloat value)
{
    return value / 2;
}

NATIVE(jstring, few, jbyte b, jfloat f, jchar c, jdouble d, jlong j, jobject l)
{
    return text(env, "%d %g %d %g %ld %d", b, f, c, d, j, l == NULL);
}

NATIVE(jstring, spilled, jint a, jlong b, jfloat f, jbyte c, jint d, jshort e, jobject l, jdouble x, jlong g,
       jchar h)
{
    return text(env, "%d %ld %g %d %d %d %d %g %ld %d", a, b, f, c, d, e, l == NULL, x, g, h);
}

NATIVE(jstring, many, jboolean z, jbyte b, jchar c, jshort s, jint i, jlong j, jfloat f, jdouble d, jobject l,
       jfloat f2, jdouble d2, jfloat f3, jdouble d3, jfloat f4, jdouble d4, jfloat f5, jint i2, jlong j2)
{
    call_static(env, class, "collect");
    return text(env, "%d %d %c %d %d %ld %g %g %d %g %g %g %g %g %g %g %d %ld", z, b, c, s, i, j, f, d,
                JNI(GetStringLength, l), f2, d2, f3, d3, f4, d4, f5, i2, j2);
}

NATIVE(jint, over__I, jint a)
{
    return a;
}

NATIVE(jint, over___3ILjava_lang_String_2, jintArray a, jstring b)
{
    return JNI(GetArrayLength, a);
}

NATIVE(jint, gr_000f6_000dfe_11)
{
    return JNI(GetVersion);
}

NATIVE(void, unregister)
{
    JNI(UnregisterNatives, class);
}

static jboolean holds_lock(JNIEnv *env, jobject object)
{
    jclass thread = JNI(FindClass, "java/lang/Thread");
    return JNI(CallStaticBooleanMethod, thread,
               JNI(GetStaticMethodID, thread, "holdsLock", "(Ljava/lang/Object;)Z"), object);
}

JNIEXPORT jboolean Java_JniTour_holdsOwnLock(JNIEnv *env, jobject self)
{
    return holds_lock(env, self);
}

#define ADD_TO_FIELD(Type, name, descriptor, amount)                                                         \
    field = JNI(GetFieldID, class, name, descriptor);                                                        \
    JNI(Set##Type##Field, self, field, JNI(Get##Type##Field, self, field) + (amount))

JNIEXPORT void Java_JniTour_fillFields(JNIEnv *env, jobject self)
{
    jclass class = JNI(GetObjectClass, self);
    jfieldID field;
    ADD_TO_FIELD(Byte, "b", "B", -3);
    ADD_TO_FIELD(Char, "c", "C", 30000);
    ADD_TO_FIELD(Short, "s", "S", -300);
    ADD_TO_FIELD(Int, "i", "I", 1 << 20);
    ADD_TO_FIELD(Long, "j", "J", 1L << 40);
    ADD_TO_FIELD(Float, "f", "F", 0.25F);
    ADD_TO_FIELD(Double, "d", "D", 1e100);
    JNI(SetBooleanField, self, JNI(GetFieldID, class, "z", "Z"), JNI_TRUE);
    JNI(SetObjectField, self, JNI(GetFieldID, class, "l", "Ljava/lang/Object;"), self);
    field = JNI(GetStaticFieldID, class, "total", "J");
    JNI(SetStaticLongField, class, field, JNI(GetStaticLongField, class, field) + 21);
    JNI(SetStaticObjectField, class, JNI(GetStaticFieldID, class, "label", STRING), text(env, "set"));
}

static jobject call_with_list(JNIEnv *env, jclass class, jmethodID method, ...)
{
    va_list arguments;
    va_start(arguments, method);
    jobject result = JNI(CallStaticObjectMethodV, class, method, arguments);
    va_end(arguments);
    return result;
}

NATIVE(jobjectArray, callInThreeWays)
{
    jmethodID mix = JNI(GetStaticMethodID, class, "mix", "(ZBCSIJFDLjava/lang/Object;)" STRING);
    jobjectArray lines = JNI(NewObjectArray, 3, JNI(FindClass, "java/lang/String"), NULL);
    jvalue values[] = {{.z = 1},           {.b = -2},   {.c = 65000}, {.s = -4},   {.i = 5},
                       {.j = -(6L << 40)}, {.f = 7.5F}, {.d = 8.5},   {.l = class}};
    JNI(SetObjectArrayElement, lines, 0, JNI(CallStaticObjectMethodA, class, mix, values));
    JNI(SetObjectArrayElement, lines, 1,
        JNI(CallStaticObjectMethod, class, mix, 0, -2, 65000, -4, 5, 6L, 7.5F, 8.5, NULL));
    JNI(SetObjectArrayElement, lines, 2,
        call_with_list(env, class, mix, 1, 2, 3, 4, 5, 6L, 7.5F, 8.5, class));
    return lines;
}

NATIVE(jstring, dispatch, jobject object)
{
    jclass base = JNI(FindClass, "JniTour$Base");
    jmethodID who = JNI(GetMethodID, base, "who", "()" STRING);
    jclass sequence = JNI(FindClass, "java/lang/CharSequence");
    jmethodID length = JNI(GetMethodID, sequence, "length", "()I");
    return text(env, "%d %d %d", JNI(CallIntMethod, JNI(CallObjectMethod, object, who), length),
                JNI(CallIntMethod, JNI(CallNonvirtualObjectMethod, object, base, who), length),
                JNI(IsInstanceOf, object, base));
}

NATIVE(jobject, construct)
{
    return JNI(NewObject, class, JNI(GetMethodID, class, "<init>", "(ID)V"), 3, 4.5);
}

NATIVE(jstring, strings, jstring string)
{
    const char *bytes = JNI(GetStringUTFChars, string, NULL);
    jint copy_length = JNI(GetStringLength, JNI(NewStringUTF, bytes));
    int zero = (unsigned char)bytes[1];
    JNI(ReleaseStringUTFChars, string, bytes);
    const jchar *units = JNI(GetStringChars, string, NULL);
    jint part_length = JNI(GetStringUTFLength, JNI(NewString, units + 2, 2));
    JNI(ReleaseStringChars, string, units);
    units = JNI(GetStringCritical, string, NULL);
    int surrogate = units[4];
    JNI(ReleaseStringCritical, string, units);
    char region[8] = "???????";
    JNI(GetStringUTFRegion, string, 6, 1, region);
    jchar euro;
    JNI(GetStringRegion, string, 3, 1, &euro);
    JNI(GetStringRegion, string, 7, 1, &euro);
    jboolean threw = JNI(ExceptionCheck);
    JNI(ExceptionClear);
    return text(env, "%d %d %x %d %x %s %x %d", JNI(GetStringUTFLength, string), copy_length, zero,
                part_length, surrogate, region, euro, threw);
}

NATIVE(void, reverse, jintArray array, jboolean commit)
{
    jint *values = JNI(GetIntArrayElements, array, NULL);
    call_static(env, class, "collect");
    jint first = values[0];
    values[0] = values[2];
    values[2] = first;
    JNI(ReleaseIntArrayElements, array, values, commit ? 0 : JNI_ABORT);
}

NATIVE(jlong, sumCritical, jbyteArray array)
{
    jbyte *outer = JNI(GetPrimitiveArrayCritical, array, NULL);
    jbyte *inner = JNI(GetPrimitiveArrayCritical, array, NULL);
    jlong sum = outer[0] + inner[1] + outer[2];
    JNI(ReleasePrimitiveArrayCritical, array, inner, 0);
    JNI(ReleasePrimitiveArrayCritical, array, outer, 0);
    return sum;
}

NATIVE(jdoubleArray, region, jdoubleArray array, jint start, jint length)
{
    jdouble values[4];
    JNI(GetDoubleArrayRegion, array, start, length, values);
    if (JNI(ExceptionCheck))
        return NULL;
    jdoubleArray copy = JNI(NewDoubleArray, length + 1);
    JNI(SetDoubleArrayRegion, copy, 1, length, values);
    return copy;
}

NATIVE(jobjectArray, filled, jint length, jobject value)
{
    return JNI(NewObjectArray, length, JNI(GetObjectClass, value), value);
}

NATIVE(void, store, jobjectArray array, jint index, jobject value)
{
    JNI(SetObjectArrayElement, array, index, value);
}

NATIVE(jstring, references, jobject object)
{
    // More than any table of locals holds, deleted out of order.
    jobject previous = NULL;
    for (int i = 0; i < 20000000; i++) {
        jobject next = JNI(NewLocalRef, object);
        JNI(DeleteLocalRef, previous);
        previous = next;
    }
    JNI(PushLocalFrame, 16);
    for (int i = 0; i < 10000; i++)
        JNI(NewLocalRef, class);
    jobject survivor = JNI(PopLocalFrame, JNI(NewLocalRef, object));
    JNI(EnsureLocalCapacity, 100);
    jobject global = JNI(NewGlobalRef, object);
    jweak faint = JNI(NewWeakGlobalRef, object);
    call_static(env, class, "collect");
    jstring line =
        text(env, "%d %d %d %d %d %d", JNI(IsSameObject, survivor, previous),
             JNI(IsSameObject, global, faint), JNI(IsSameObject, global, class),
             JNI(GetObjectRefType, survivor), JNI(GetObjectRefType, global), JNI(GetObjectRefType, faint));
    JNI(DeleteGlobalRef, global);
    JNI(DeleteWeakGlobalRef, faint);
    return line;
}

NATIVE(void, keep, jobject first, jobject second)
{
    strong = JNI(NewGlobalRef, first);
    weak = JNI(NewWeakGlobalRef, second);
}

NATIVE(jstring, kept)
{
    return text(env, "%d %d", JNI(IsSameObject, strong, NULL), JNI(IsSameObject, weak, NULL));
}

NATIVE(jthrowable, caught)
{
    call_static(env, class, "fail");
    jthrowable throwable = JNI(ExceptionOccurred);
    JNI(ExceptionClear);
    JNI(Throw, throwable);
    JNI(ExceptionDescribe);
    return JNI(ExceptionCheck) ? NULL : throwable;
}

NATIVE(void, raise, jstring class_name, jstring message)
{
    const char *name = JNI(GetStringUTFChars, class_name, NULL);
    const char *words = message == NULL ? NULL : JNI(GetStringUTFChars, message, NULL);
    JNI(ThrowNew, JNI(FindClass, name), words);
    JNI(ReleaseStringUTFChars, class_name, name);
    if (words != NULL)
        JNI(ReleaseStringUTFChars, message, words);
}

NATIVE(void, lookUp, jint what)
{
    if (what == 0)
        JNI(FindClass, "no/Such");
    else if (what == 1)
        JNI(GetMethodID, class, "collect", "()V");
    else if (what == 2)
        JNI(GetStaticFieldID, class, "i", "I");
    else if (what == 3)
        JNI(AllocObject, JNI(FindClass, "java/lang/Number"));
    else
        JNI(FindClass, "[[LJniTour;");
}

NATIVE(jint, recurse, jint n)
{
    jmethodID down = n == 0 ? NULL : JNI(GetStaticMethodID, class, "down", "(I)I");
    return down == NULL ? 0 : 1 + JNI(CallStaticIntMethod, class, down, n - 1);
}

NATIVE(jboolean, monitors, jobject lock)
{
    JNI(MonitorEnter, lock);
    jboolean held = holds_lock(env, lock);
    JNI(MonitorExit, lock);
    jboolean refused = JNI(MonitorExit, lock) < 0 && JNI(ExceptionCheck);
    JNI(ExceptionClear);
    return held && refused && !holds_lock(env, lock);
}

NATIVE(jobject, buffer)
{
    static char bytes[] = {10, 11, 12, 13};
    return JNI(NewDirectByteBuffer, bytes, sizeof bytes);
}

NATIVE(jint, firstByte, jobject buffer)
{
    const char *bytes = JNI(GetDirectBufferAddress, buffer);
    return (jint)JNI(GetDirectBufferCapacity, buffer) * 100 + (bytes == NULL ? 0 : *bytes);
}

NATIVE(jobject, roundTrip, jobject member)
{
    if (JNI(IsInstanceOf, member, JNI(FindClass, "java/lang/reflect/Field")))
        return JNI(ToReflectedField, class, JNI(FromReflectedField, member), JNI_TRUE);
    return JNI(ToReflectedMethod, class, JNI(FromReflectedMethod, member), JNI_FALSE);
}

NATIVE(jclass, define, jobject loader, jbyteArray array)
{
    jbyte *bytes = JNI(GetByteArrayElements, array, NULL);
    jclass defined = JNI(DefineClass, "JniTour$Defined", loader, bytes, JNI(GetArrayLength, array));
    JNI(ReleaseByteArrayElements, array, bytes, JNI_ABORT);
    return defined;
}

NATIVE(jobjectArray, aboutClass, jclass type)
{
    jobjectArray facts = JNI(NewObjectArray, 3, JNI(FindClass, "java/lang/Object"), JNI(GetSuperclass, type));
    JNI(SetObjectArrayElement, facts, 1, JNI(GetModule, type));
    JNI(SetObjectArrayElement, facts, 2,
        text(env, "%d", JNI(IsAssignableFrom, type, JNI(FindClass, "java/lang/Number"))));
    return facts;
}

static void *run_attached(void *unused)
{
    JNIEnv *env;
    JavaVMAttachArgs arguments = {JNI_VERSION_1_8, "attached", NULL};
    for (int round = 0; round < 2 && (*vm)->GetEnv(vm, (void **)&env, JNI_VERSION_1_8) == JNI_EDETACHED;
         round++) {
        (*vm)->AttachCurrentThreadAsDaemon(vm, (void **)&env, &arguments);
        jclass class = JNI(FindClass, "JniTour");
        jmethodID method = JNI(GetStaticMethodID, class, "fromThread", "(" STRING ")V");
        jstring greeting = text(env, "hello");
        for (int i = 0; i < 500; i++)
            JNI(CallStaticVoidMethod, class, method, greeting);
        call_static(env, class, "collect");
        (*vm)->DetachCurrentThread(vm);
    }
    return NULL;
}

NATIVE(void, attachThreads, jint count)
{
    pthread_t threads[count];
    for (int i = 0; i < count; i++)
        pthread_create(&threads[i], NULL, run_attached, NULL);
    for (int i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
}
