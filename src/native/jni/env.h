// What the files that implement JNI share: the environment, references, and the way into the VM.
#pragma once

#include "runtime/object.h"

#include <jni.h>

typedef struct JNINativeInterface_ JniFunctions;

// The table of JDK 25, whichever jni.h this is built with.
enum { JNI_SLOT_IS_VIRTUAL_THREAD = 234, JNI_SLOT_UTF_LENGTH_AS_LONG, JNI_SLOT_COUNT };

typedef union {
    JniFunctions functions;
    void *slots[JNI_SLOT_COUNT];
} JniTable;

// The local references of a JniFrame, or of one PushLocalFrame within it.
typedef struct {
    Ref *first;
    size_t deleted;  // how many of them can be used again
    size_t searched; // where the last such one was found
} JniLocals;

// One stay in foreign code: a native method's call, a JNI_OnLoad, or the life of an attached thread.
typedef struct JniFrame {
    struct JniFrame *outer;
    ClassLoader *loader; // for FindClass
    // The exception that foreign code sees. The thread's own stays clear, so JNI functions can run Java code.
    Handle pending;
    JniLocals locals;         // the innermost ones
    struct LocalFrame *saved; // what PopLocalFrame goes back to
} JniFrame;

typedef struct {
    const JniFunctions *functions;
    Thread *thread;
    JniFrame *frame;
    // Inside a critical region the thread counts as running, which keeps the collector from moving anything.
    unsigned critical_depth;
} JniEnv;

extern _Thread_local JniEnv jni_env;
extern JavaVM jni_vm;

void jni_env_start(Thread *thread);
// Forgets the innermost PushLocalFrame, but releases no locals.
void jni_drop_local_frame(JniFrame *frame);

// Called while the thread is running, as is jni_frame_close.
static inline JNIEnv *jni_frame_open(Thread *thread, JniFrame *frame, ClassLoader *loader)
{
    if (UNLIKELY(jni_env.thread != thread))
        jni_env_start(thread);
    frame->outer = jni_env.frame;
    frame->loader = loader;
    frame->pending = handle_new(thread, 0);
    frame->locals = (JniLocals){.first = thread->handle_top};
    frame->saved = NULL;
    jni_env.frame = frame;
    return &jni_env.functions;
}

// Makes the frame's exception the thread's, and releases its locals.
static inline void jni_frame_close(Thread *thread, JniFrame *frame)
{
    while (UNLIKELY(frame->saved != NULL))
        jni_drop_local_frame(frame);
    thread->exception = *frame->pending;
    thread->handle_top = frame->pending;
    jni_env.frame = frame->outer;
}

// Foreign code has returned. A critical region that it left open ends here.
static inline void jni_return_to_vm(Thread *thread)
{
    if (LIKELY(jni_env.critical_depth == 0))
        thread_leave_safe(thread);
    jni_env.critical_depth = 0;
}

static inline Thread *jni_enter(void)
{
    if (jni_env.critical_depth == 0)
        thread_leave_safe(jni_env.thread);
    return jni_env.thread;
}

static inline void jni_leave(Thread *const *thread)
{
    if (UNLIKELY((*thread)->exception != 0)) {
        *jni_env.frame->pending = (*thread)->exception;
        (*thread)->exception = 0;
    }
    if (jni_env.critical_depth == 0)
        thread_enter_safe(*thread);
}

// Starts a JNI function that touches the heap: the thread is running until the function returns.
#define JNI_ENTRY __attribute__((cleanup(jni_leave), unused)) Thread *const thread = jni_enter()

// A jobject is the address of a root, with its kind in the low bits.
enum { JNI_TAG_GLOBAL = 1, JNI_TAG_WEAK = 2, JNI_TAG_MASK = 3 };

static inline Handle jni_handle(jobject object)
{
    return (Handle)((uintptr_t)object & ~(uintptr_t)JNI_TAG_MASK);
}

static inline Ref jni_ref(jobject object)
{
    return object == NULL ? 0 : *jni_handle(object);
}

static inline Class *jni_class(jclass class)
{
    return class_of_mirror(jni_ref(class));
}

// A new local reference; NULL for null. Not to be called inside a HANDLE_SCOPE.
jobject jni_local(Thread *thread, Ref object);

// A ByteBuffer over memory that it does not own, or null with an exception pending.
Ref direct_buffer_new(Thread *thread, const void *address, int64_t capacity);

// AllocObject.
jobject jni_allocate_object(JNIEnv *env, jclass class);

// C leaves the upper bits of a small argument or result undefined; Java's slots hold whole ints.
static inline Slot jni_narrow(Slot value, char type)
{
    switch (type) {
    case 'Z':
        return (Slot){.i = (jboolean)value.i != 0};
    case 'B':
        return (Slot){.i = (jbyte)value.i};
    case 'C':
        return (Slot){.i = (jchar)value.i};
    case 'S':
        return (Slot){.i = (jshort)value.i};
    default:
        return value;
    }
}

// The newest version that the JDK in use knows.
jint jni_version(void);
bool jni_version_is_supported(jint version);

//       name     C type    letter  member of Slot
#define JNI_PRIMITIVE_TYPES(X)                                                                               \
    X(Boolean, jboolean, 'Z', i)                                                                             \
    X(Byte, jbyte, 'B', i)                                                                                   \
    X(Char, jchar, 'C', i)                                                                                   \
    X(Short, jshort, 'S', i)                                                                                 \
    X(Int, jint, 'I', i)                                                                                     \
    X(Long, jlong, 'J', j)                                                                                   \
    X(Float, jfloat, 'F', f)                                                                                 \
    X(Double, jdouble, 'D', d)

// Each file fills its part of the table.
void jni_add_references(JniTable *table);
void jni_add_classes(JniTable *table);
void jni_add_objects(JniTable *table);
void jni_add_calls(JniTable *table);
void jni_add_fields(JniTable *table);
void jni_add_arrays(JniTable *table);
void jni_add_strings(JniTable *table);
