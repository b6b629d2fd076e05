// What the files that implement JVMTI share: environments, the way into the VM, and the way out to an
// agent's callbacks. A jmethodID is a Method and a jfieldID a Field, as in JNI.
#pragma once

#include "native/jni/env.h"
#include "runtime/agent_hooks.h"
#include "runtime/exception.h"
#include "runtime/jdk/jdk.h"
#include "util/string_list.h"

#include <jvmti.h>

// JDK 21 added these, and this may be built with an older jvmti.h.
enum { EVENT_VIRTUAL_THREAD_START = 87, EVENT_VIRTUAL_THREAD_END, CAN_SUPPORT_VIRTUAL_THREADS = 44 };
enum { EVENT_COUNT = EVENT_VIRTUAL_THREAD_END + 1 - JVMTI_MIN_EVENT_TYPE_VAL, MOST_ENVIRONMENTS = 128 };

#define EVENT_BIT(event) (UINT64_C(1) << ((event)-JVMTI_MIN_EVENT_TYPE_VAL))

typedef union {
    jvmtiCapabilities named;
    uint64_t bits;
} Capabilities;

// An agent has one or more of these. Its jvmtiEnv pointer is the address of one.
typedef struct {
    jvmtiEnv functions; // NULL once it has been disposed of
    Capabilities capabilities;
    uint64_t enabled; // for all threads, a bit for each event
    union {
        jvmtiEventCallbacks named;
        void *by_number[EVENT_COUNT];
    } callbacks;
    const void *storage;
    StringList native_prefixes;
    struct Tags *tags;
} Environment;

extern Environment jvmti_environments[MOST_ENVIRONMENTS];
extern size_t jvmti_environment_count;
extern jvmtiPhase jvmti_phase;
extern int jvmti_release; // the JDK's, such as 17

#define FOR_EACH_ENVIRONMENT(each)                                                                           \
    for (Environment *each = jvmti_environments; each < jvmti_environments + jvmti_environment_count; each++)

// What agents keep about a thread. Only the thread itself touches it, unless the world is stopped.
typedef struct AgentThread {
    struct {
        uint64_t enabled;
        const void *storage;
    } settings[MOST_ENVIRONMENTS];
    bool in_callback;
    const Frame *callback_frame; // the top one when the innermost callback began
    struct Debuggee *debuggee;   // see debug.h
} AgentThread;

AgentThread *jvmti_thread(Thread *thread);

// Defines a function of the interface under the specification's name. The linker gathers them.
typedef struct {
    size_t offset;
    void *function;
} JvmtiFunction;

#define JVMTI_FUNCTION_AT(offset, name, ...)                                                                 \
    static jvmtiError name(jvmtiEnv *env, ##__VA_ARGS__);                                                    \
    __attribute__((section("jvmti_functions"), used)) static const JvmtiFunction name##_entry = {offset,     \
                                                                                                 name};      \
    static jvmtiError name(jvmtiEnv *env UNUSED, ##__VA_ARGS__)

#define JVMTI_FUNCTION(name, ...)                                                                            \
    _Static_assert(__builtin_types_compatible_p(__typeof__(((jvmtiInterface_1 *)NULL)->name),                \
                                                jvmtiError(*)(jvmtiEnv *, ##__VA_ARGS__)),                   \
                   #name);                                                                                   \
    JVMTI_FUNCTION_AT(offsetof(jvmtiInterface_1, name), name, ##__VA_ARGS__)

// Within such a function: its environment, and the checks that end it with an error.
#define SELF ((Environment *)env)
#define OK JVMTI_ERROR_NONE
#define REQUIRE(condition, error)                                                                            \
    do {                                                                                                     \
        if (!(condition))                                                                                    \
            return JVMTI_ERROR_##error;                                                                      \
    } while (0)
#define NOT_NULL(pointers) REQUIRE(pointers, NULL_POINTER)
#define NEEDS(capability) REQUIRE(SELF->capabilities.named.capability, MUST_POSSESS_CAPABILITY)
#define TRY(call)                                                                                            \
    do {                                                                                                     \
        jvmtiError failure = (call);                                                                         \
        if (failure != OK)                                                                                   \
            return failure;                                                                                  \
    } while (0)

static inline void jvmti_leave(Thread *const *thread)
{
    (*thread)->exception = 0;
    jni_leave(thread);
}

// Starts a function that touches the heap, as JNI_ENTRY does. JVMTI throws nothing, so exceptions are
// dropped.
#define JVMTI_ENTRY                                                                                          \
    REQUIRE(jvmti_phase != JVMTI_PHASE_ONLOAD && jvmti_phase != JVMTI_PHASE_PRIMORDIAL, WRONG_PHASE);        \
    REQUIRE(jni_env.frame != NULL, UNATTACHED_THREAD);                                                       \
    __attribute__((cleanup(jvmti_leave), unused)) Thread *const thread = jni_enter()

static inline void jvmti_resume_world(Thread *const *stopper)
{
    if (*stopper != NULL)
        world_resume(*stopper);
}

// The world stays stopped until the end of the enclosing block.
#define STOP_WORLD_IF(condition)                                                                             \
    __attribute__((cleanup(jvmti_resume_world))) Thread *const stopper = (condition) ? thread : NULL;        \
    if (stopper != NULL)                                                                                     \
    world_stop(stopper)
#define STOP_WORLD STOP_WORLD_IF(true)

static inline bool jvmti_is_instance(jobject object, const Class *class)
{
    return jni_ref(object) != 0 && class_is_subclass(object_class(jni_ref(object)), class);
}

// Declares `class`, for a jclass.
#define TAKE_CLASS(mirror)                                                                                   \
    REQUIRE(jvmti_is_instance(mirror, jdk.class_class), INVALID_CLASS);                                      \
    Class *class = jni_class(mirror)

// Declares `subject` for a live jthread, in which NULL means the caller. Any other is stopped meanwhile.
jvmtiError jvmti_find_thread(Thread *thread, jthread object, Thread **subject);
#define TAKE_THREAD(object)                                                                                  \
    STOP_WORLD_IF((object) != NULL && jni_ref(object) != thread->object);                                    \
    Thread *subject;                                                                                         \
    TRY(jvmti_find_thread(thread, object, &subject))

// Results lie in malloc memory, which the agent gives back with Deallocate.
#define NEW_RESULT(type, count) ((type *)checked_realloc(NULL, sizeof(type) * (size_t)(count) + 1))
// NULL for text with no bytes.
char *jvmti_copy_utf8(Utf8 text);
char *jvmti_copy_text(const char *text);
char *jvmti_copy_string(Ref string);

typedef LIST(jobject) ObjectList;
// Hands the list over to the agent.
jvmtiError jvmti_give_objects(ObjectList objects, jint *count, jobject **result);

// A root as a callback's argument.
static inline jobject jvmti_argument(const Ref *root)
{
    return *root != 0 ? (jobject)root : NULL;
}

// A stay in an agent's code, during which the thread is safe. The thread's exception waits until its end.
typedef struct {
    Thread *thread;
    JniFrame frame;
    Handle exception;
    bool was_in_callback;
    const Frame *outer_frame;
} Callback;

JNIEnv *jvmti_callback_begin(Callback *callback, Thread *thread);
void jvmti_callback_end(Callback *callback);

bool jvmti_is_enabled(const Environment *environment, const Thread *thread, int event);
// Whether any environment has it enabled for that thread.
bool jvmti_is_wanted(const Thread *thread, int event);

// Posts an event to each environment that wants it and meets the condition, which calls it `each`. The name
// is the callback's, and the arguments are those after the two environments.
#define POST_IF(condition, thread, name, ...)                                                                \
    FOR_EACH_ENVIRONMENT (each) {                                                                            \
        __auto_type function = each->callbacks.named.name;                                                   \
        int number = JVMTI_MIN_EVENT_TYPE_VAL + offsetof(jvmtiEventCallbacks, name) / sizeof(void *);        \
        if (function != NULL && jvmti_is_enabled(each, thread, number) && (condition)) {                     \
            Callback callback;                                                                               \
            function(&each->functions, jvmti_callback_begin(&callback, thread), ##__VA_ARGS__);              \
            jvmti_callback_end(&callback);                                                                   \
        }                                                                                                    \
    }
#define POST(...) POST_IF(true, __VA_ARGS__)
// For the events whose first argument is their thread.
#define POST_IN(thread, name, ...) POST(thread, name, (jthread) & (thread)->object, ##__VA_ARGS__)

// What each file offers the others.
// events.c
void jvmti_install_event_hooks(void);
// threads.c: runs the function that RunAgentThread has given the thread. False if it has none.
bool jvmti_run_agent_thread(Thread *thread);
jint jvmti_thread_state(Ref object);
// The platform threads in that group, or with null in any. The world is stopped.
ObjectList jvmti_threads(Thread *thread, Ref group);
// classes.c: calls `visit` for each class, while the world is stopped.
void jvmti_visit_classes(void (*visit)(Class *class, void *context), void *context);
// search_paths.c: makes the additions to the class path that agents asked for before the boot.
void jvmti_extend_class_path(Thread *thread);
// tags.c
void jvmti_forget_tags(Environment *environment);
void jvmti_note_collection(void);
bool jvmti_is_service_thread(const Thread *thread);
