// JNI: local, global and weak references. Locals are handles on the thread's own stack of them.
#include "native/jni/env.h"

#include "heap/global_handle.h"
#include "runtime/exception.h"
#include "runtime/threads/stacks.h"

#include <stdlib.h>

typedef struct LocalFrame {
    struct LocalFrame *outer;
    JniLocals locals;
} LocalFrame;

static bool ensure_capacity(Thread *thread, jint capacity)
{
    return stacks_reserve_handles(thread, (size_t)capacity) ||
           throw_out_of_memory(thread, "Too many JNI local references");
}

// A deleted local is null, and no other is. They are used again once they make up half of all, so the search
// for the next one is short on average.
static Handle take_deleted(const Thread *thread, JniLocals *locals)
{
    size_t count = (size_t)(thread->handle_top - locals->first);
    if (2 * locals->deleted <= count)
        return NULL;
    do
        locals->searched = (locals->searched + 1) % count;
    while (locals->first[locals->searched] != 0);
    locals->deleted--;
    return &locals->first[locals->searched];
}

jobject jni_local(Thread *thread, Ref object)
{
    if (object == 0)
        return NULL;
    Handle handle = take_deleted(thread, &jni_env.frame->locals);
    if (handle == NULL)
        return ensure_capacity(thread, 1) ? (jobject)handle_new(thread, object) : NULL;
    *handle = object;
    return (jobject)handle;
}

static jobject new_local(JNIEnv *env UNUSED, jobject object)
{
    JNI_ENTRY;
    return jni_local(thread, jni_ref(object));
}

// A native method's own arguments lie in its Java frame, and stay as they are.
static void delete_local(JNIEnv *env UNUSED, jobject object)
{
    JNI_ENTRY;
    JniFrame *frame = jni_env.frame;
    Handle handle = (Handle)object;
    if (handle <= frame->pending || handle >= thread->handle_top || *handle == 0)
        return;
    *handle = 0;
    JniLocals *locals = &frame->locals;
    for (LocalFrame *saved = frame->saved; handle < locals->first; saved = saved->outer)
        locals = &saved->locals;
    if (locals == &frame->locals && handle + 1 == thread->handle_top)
        thread->handle_top = handle;
    else
        locals->deleted++;
}

static jint ensure_local_capacity(JNIEnv *env UNUSED, jint capacity)
{
    JNI_ENTRY;
    return capacity >= 0 && ensure_capacity(thread, capacity) ? JNI_OK : JNI_ERR;
}

static jint push_local_frame(JNIEnv *env UNUSED, jint capacity)
{
    JNI_ENTRY;
    if (capacity < 0 || !ensure_capacity(thread, capacity))
        return JNI_ERR;
    LocalFrame *saved = malloc(sizeof *saved);
    if (saved == NULL) {
        throw_out_of_memory(thread, "No native memory for a JNI local frame");
        return JNI_ENOMEM;
    }
    JniFrame *frame = jni_env.frame;
    *saved = (LocalFrame){frame->saved, frame->locals};
    frame->saved = saved;
    frame->locals = (JniLocals){.first = thread->handle_top};
    return JNI_OK;
}

void jni_drop_local_frame(JniFrame *frame)
{
    LocalFrame *saved = frame->saved;
    frame->saved = saved->outer;
    frame->locals = saved->locals;
    free(saved);
}

static jobject pop_local_frame(JNIEnv *env UNUSED, jobject result)
{
    JNI_ENTRY;
    Ref kept = jni_ref(result);
    if (jni_env.frame->saved != NULL) {
        thread->handle_top = jni_env.frame->locals.first;
        jni_drop_local_frame(jni_env.frame);
    }
    return jni_local(thread, kept);
}

static jobject new_global(JNIEnv *env UNUSED, jobject object)
{
    JNI_ENTRY;
    Ref ref = jni_ref(object);
    return ref == 0 ? NULL : (jobject)((char *)global_handle_new(ref) + JNI_TAG_GLOBAL);
}

static jweak new_weak(JNIEnv *env UNUSED, jobject object)
{
    JNI_ENTRY;
    Ref ref = jni_ref(object);
    return ref == 0 ? NULL : (jobject)((char *)global_handle_new_weak(ref) + JNI_TAG_WEAK);
}

static void delete_global(JNIEnv *env UNUSED, jobject object)
{
    JNI_ENTRY;
    if ((uintptr_t)object & JNI_TAG_MASK)
        global_handle_free(jni_handle(object));
}

static jboolean is_same_object(JNIEnv *env UNUSED, jobject left, jobject right)
{
    JNI_ENTRY;
    return jni_ref(left) == jni_ref(right);
}

static jobjectRefType get_reference_type(JNIEnv *env UNUSED, jobject object)
{
    if ((uintptr_t)object & JNI_TAG_GLOBAL)
        return JNIGlobalRefType;
    if ((uintptr_t)object & JNI_TAG_WEAK)
        return JNIWeakGlobalRefType;
    return object == NULL ? JNIInvalidRefType : JNILocalRefType;
}

void jni_add_references(JniTable *table)
{
    JniFunctions *functions = &table->functions;
    functions->NewLocalRef = new_local;
    functions->DeleteLocalRef = delete_local;
    functions->EnsureLocalCapacity = ensure_local_capacity;
    functions->PushLocalFrame = push_local_frame;
    functions->PopLocalFrame = pop_local_frame;
    functions->NewGlobalRef = new_global;
    functions->NewWeakGlobalRef = new_weak;
    functions->DeleteGlobalRef = functions->DeleteWeakGlobalRef = delete_global;
    functions->IsSameObject = is_same_object;
    functions->GetObjectRefType = get_reference_type;
}
