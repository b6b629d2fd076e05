// JNI: objects at large, exceptions, monitors and direct buffers.
#include "native/jni/env.h"

#include "native/reflect/reflection.h"
#include "runtime/call.h"
#include "runtime/exception.h"
#include "runtime/java_string.h"
#include "runtime/jdk/jdk.h"
#include "runtime/threads/monitor.h"

#include <stdio.h>

jobject jni_allocate_object(JNIEnv *env UNUSED, jclass class)
{
    JNI_ENTRY;
    return jni_local(thread, reflection_allocate(thread, jni_class(class)));
}

static jclass get_object_class(JNIEnv *env UNUSED, jobject object)
{
    JNI_ENTRY;
    return jni_local(thread, object_class(jni_ref(object))->mirror);
}

static jboolean is_instance_of(JNIEnv *env UNUSED, jobject object, jclass class)
{
    JNI_ENTRY;
    return jni_ref(object) == 0 || reflection_is_assignable(object_class(jni_ref(object)), jni_class(class));
}

static jint throw_object(JNIEnv *env UNUSED, jthrowable throwable)
{
    JNI_ENTRY;
    thread->exception = jni_ref(throwable);
    return JNI_OK;
}

static jint throw_with_message(JNIEnv *env, jclass class, const char *message)
{
    jmethodID constructor =
        (*env)->GetMethodID(env, class, "<init>", message ? "(Ljava/lang/String;)V" : "()V");
    if (constructor == NULL)
        return JNI_ERR;
    jstring text = (*env)->NewStringUTF(env, message);
    jthrowable throwable = (*env)->NewObject(env, class, constructor, text);
    jint status = throwable == NULL ? JNI_ERR : throw_object(env, throwable);
    (*env)->DeleteLocalRef(env, throwable);
    (*env)->DeleteLocalRef(env, text);
    return status;
}

// A collection may move the exception meanwhile, but never makes it null.
static jboolean exception_check(JNIEnv *env UNUSED)
{
    return __atomic_load_n(jni_env.frame->pending, __ATOMIC_RELAXED) != 0;
}

static jthrowable exception_occurred(JNIEnv *env)
{
    if (!exception_check(env))
        return NULL;
    JNI_ENTRY;
    return jni_local(thread, *jni_env.frame->pending);
}

static void exception_clear(JNIEnv *env UNUSED)
{
    JNI_ENTRY;
    *jni_env.frame->pending = 0;
}

static void exception_describe(JNIEnv *env UNUSED)
{
    JNI_ENTRY;
    Ref throwable = *jni_env.frame->pending;
    if (throwable == 0)
        return;
    *jni_env.frame->pending = 0;
    Buffer name = {0};
    string_append_utf8(&name, object_get_ref(thread->object, jdk.thread_name));
    (void)fprintf(stderr, "Exception in thread \"%s\" ", buffer_text(&name));
    buffer_free(&name);
    call_instance(thread, "java/lang/Throwable", "printStackTrace", "()V", NULL, throwable);
    thread->exception = 0;
}

static void fatal_error(JNIEnv *env UNUSED, const char *message)
{
    jni_enter();
    fatal("FATAL ERROR in native method: %s", message);
}

static jint enter_monitor(JNIEnv *env UNUSED, jobject object)
{
    JNI_ENTRY;
    if (jni_ref(object) == 0)
        throw_null_pointer(thread);
    else
        monitor_enter(thread, jni_ref(object));
    return thread->exception == 0 ? JNI_OK : JNI_ERR;
}

static jint exit_monitor(JNIEnv *env UNUSED, jobject object)
{
    JNI_ENTRY;
    Ref locked = jni_ref(object);
    return (locked == 0 ? throw_null_pointer(thread) : monitor_exit(thread, locked)) ? JNI_OK : JNI_ERR;
}

Ref direct_buffer_new(Thread *thread, const void *address, int64_t capacity)
{
    if (call_class(thread, JDK_DIRECT_BUFFER) == NULL)
        return 0;
    if (jdk_find_method(JDK_INIT_DIRECT_BUFFER) != NULL)
        return call_new(thread, JDK_NEW_DIRECT_BUFFER, (int64_t)address, capacity);
    return call_new(thread, JDK_NEW_DIRECT_BUFFER_17, (int64_t)address, (int)capacity);
}

static jobject new_direct_buffer(JNIEnv *env UNUSED, void *address, jlong capacity)
{
    JNI_ENTRY;
    return jni_local(thread, direct_buffer_new(thread, address, capacity));
}

// Null unless the object is a direct buffer.
static Ref as_direct_buffer(Thread *thread, jobject buffer)
{
    Class *direct = call_class(thread, JDK_DIRECT_BUFFER_INTERFACE);
    Ref object = jni_ref(buffer);
    return direct != NULL && object != 0 && class_is_assignable(object_class(object), direct) ? object : 0;
}

static void *get_buffer_address(JNIEnv *env UNUSED, jobject buffer)
{
    JNI_ENTRY;
    Ref direct = as_direct_buffer(thread, buffer);
    return direct == 0 ? NULL : OBJECT_FIELD(void *, direct, jdk.buffer_address);
}

static jlong get_buffer_capacity(JNIEnv *env UNUSED, jobject buffer)
{
    JNI_ENTRY;
    Ref direct = as_direct_buffer(thread, buffer);
    return direct == 0 ? -1 : OBJECT_FIELD(jint, direct, jdk.buffer_capacity);
}

static jboolean is_virtual_thread(JNIEnv *env UNUSED, jobject object)
{
    JNI_ENTRY;
    return jni_ref(object) != 0 && jdk.any_virtual_thread_class != NULL &&
           class_is_subclass(object_class(jni_ref(object)), jdk.any_virtual_thread_class);
}

static jint get_version(JNIEnv *env UNUSED)
{
    return jni_version();
}

static jint get_java_vm(JNIEnv *env UNUSED, JavaVM **vm)
{
    *vm = &jni_vm;
    return JNI_OK;
}

void jni_add_objects(JniTable *table)
{
    JniFunctions *functions = &table->functions;
    functions->AllocObject = jni_allocate_object;
    functions->GetObjectClass = get_object_class;
    functions->IsInstanceOf = is_instance_of;
    functions->Throw = throw_object;
    functions->ThrowNew = throw_with_message;
    functions->ExceptionCheck = exception_check;
    functions->ExceptionOccurred = exception_occurred;
    functions->ExceptionClear = exception_clear;
    functions->ExceptionDescribe = exception_describe;
    functions->FatalError = fatal_error;
    functions->MonitorEnter = enter_monitor;
    functions->MonitorExit = exit_monitor;
    functions->NewDirectByteBuffer = new_direct_buffer;
    functions->GetDirectBufferAddress = get_buffer_address;
    functions->GetDirectBufferCapacity = get_buffer_capacity;
    functions->GetVersion = get_version;
    functions->GetJavaVM = get_java_vm;
    table->slots[JNI_SLOT_IS_VIRTUAL_THREAD] = is_virtual_thread;
}
