// JNI's invocation interface: versions, and threads that foreign code attaches.
#include "native/jni/env.h"

#include "runtime/agent_hooks.h"
#include "runtime/jdk/jdk.h"
#include "runtime/threads/thread_list.h"

// Since JDK 9 a version is named for the release that brought it.
static const jint versions[] = {JNI_VERSION_1_1, JNI_VERSION_1_2, JNI_VERSION_1_4, JNI_VERSION_1_6,
                                JNI_VERSION_1_8, 9 << 16,         10 << 16,        19 << 16,
                                20 << 16,        21 << 16,        24 << 16};

// GetEnv takes the versions of JVMTI too, which have these top bits.
enum { INTERFACE_MASK = 0x70000000, INTERFACE_JVMTI = 0x30000000 };

static _Thread_local JniFrame attached_frame;

jint jni_version(void)
{
    size_t i = COUNT_OF(versions) - 1;
    while (JAVA_VERSION(versions[i] >> 16) > jdk.class_version)
        i--;
    return versions[i];
}

bool jni_version_is_supported(jint version)
{
    for (size_t i = 0; i < COUNT_OF(versions); i++) {
        if (versions[i] == version)
            return version <= jni_version();
    }
    return false;
}

static jint get_env(JavaVM *vm UNUSED, void **env, jint version)
{
    *env = NULL;
    if ((version & INTERFACE_MASK) == INTERFACE_JVMTI && agent_hooks.new_environment != NULL)
        return agent_hooks.new_environment(env, version);
    if (jni_env.frame == NULL)
        return JNI_EDETACHED;
    if (!jni_version_is_supported(version))
        return JNI_EVERSION;
    *env = &jni_env.functions;
    return JNI_OK;
}

static jint attach(void **env, const JavaVMAttachArgs *arguments, bool daemon)
{
    if (jni_env.frame == NULL) {
        // A Java thread outside any native method, as in a handler that runs at exit, has no environment.
        if (thread_current() != NULL)
            return JNI_ERR;
        bool given = arguments != NULL && jni_version_is_supported(arguments->version);
        Thread *thread = thread_attach(given ? arguments->name : NULL,
                                       given ? jni_handle(arguments->group) : NULL, daemon);
        if (thread == NULL)
            return JNI_ERR;
        jni_frame_open(thread, &attached_frame, NULL);
        TELL_AGENTS(thread_started, thread);
        thread_enter_safe(thread);
    }
    *env = &jni_env.functions;
    return JNI_OK;
}

static jint attach_thread(JavaVM *vm UNUSED, void **env, void *arguments)
{
    return attach(env, arguments, false);
}

static jint attach_daemon(JavaVM *vm UNUSED, void **env, void *arguments)
{
    return attach(env, arguments, true);
}

static jint detach_thread(JavaVM *vm UNUSED)
{
    if (jni_env.frame == NULL)
        return JNI_OK;
    if (jni_env.frame != &attached_frame)
        return JNI_ERR; // there are Java frames below
    Thread *thread = jni_env.thread;
    jni_return_to_vm(thread);
    jni_frame_close(thread, &attached_frame);
    thread_detach(thread);
    return JNI_OK;
}

// The VM is the process, and ends with it.
static jint destroy_vm(JavaVM *vm UNUSED)
{
    return JNI_ERR;
}

static const struct JNIInvokeInterface_ invoke_functions = {
    .DestroyJavaVM = destroy_vm,
    .AttachCurrentThread = attach_thread,
    .DetachCurrentThread = detach_thread,
    .GetEnv = get_env,
    .AttachCurrentThreadAsDaemon = attach_daemon,
};

JavaVM jni_vm = &invoke_functions;

jint JNI_GetCreatedJavaVMs(JavaVM **vms, jsize capacity, jsize *count)
{
    if (capacity > 0)
        *vms = &jni_vm;
    if (count != NULL)
        *count = 1;
    return JNI_OK;
}

jint JNI_CreateJavaVM(JavaVM **vm UNUSED, void **env UNUSED, void *arguments UNUSED)
{
    return JNI_EEXIST;
}

jint JNI_GetDefaultJavaVMInitArgs(void *arguments)
{
    return jni_version_is_supported(((const JavaVMInitArgs *)arguments)->version) ? JNI_OK : JNI_EVERSION;
}
