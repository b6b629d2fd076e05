// What agents ask about threads and their groups, and do to them.
#include "heap/global_handle.h"
#include "native/jvmti/debug.h"
#include "native/native.h"
#include "runtime/threads/park.h"
#include "runtime/threads/requests.h"
#include "runtime/threads/thread_list.h"

jvmtiError jvmti_find_thread(Thread *thread, jthread object, Thread **subject)
{
    REQUIRE(object == NULL || jvmti_is_instance(object, jdk.thread_class), INVALID_THREAD);
    *subject =
        object == NULL || jni_ref(object) == thread->object ? thread : thread_of_object(jni_ref(object));
    REQUIRE(*subject != NULL, THREAD_NOT_ALIVE);
    return OK;
}

// Declares `object`, for a thread that need not be alive.
#define TAKE_THREAD_OBJECT(given)                                                                            \
    REQUIRE((given) == NULL || jvmti_is_instance(given, jdk.thread_class), INVALID_THREAD);                  \
    Handle object = (given) != NULL ? jni_handle(given) : &thread->object

// The JDK keeps a thread's status in the bits that JVMTI defines.
jint jvmti_thread_state(Ref object)
{
    Ref holder = jdk_thread_holder(object);
    const Thread *subject = thread_of_object(object);
    jint state = holder != 0 ? OBJECT_FIELD(jint, holder, jdk.holder_status) : 0;
    if (subject != NULL && thread_is_suspended(subject))
        state |= JVMTI_THREAD_STATE_SUSPENDED;
    if (subject != NULL && thread_is_interrupted(subject))
        state |= JVMTI_THREAD_STATE_INTERRUPTED;
    return state;
}

JVMTI_FUNCTION(GetThreadState, jthread given, jint *result)
{
    NOT_NULL(result);
    JVMTI_ENTRY;
    TAKE_THREAD_OBJECT(given);
    *result = jvmti_thread_state(*object);
    return OK;
}

JVMTI_FUNCTION(GetCurrentThread, jthread *result)
{
    NOT_NULL(result);
    JVMTI_ENTRY;
    *result = jni_local(thread, thread->object);
    return OK;
}

static Ref group_of(Ref object)
{
    Ref holder = jdk_thread_holder(object);
    return holder != 0 ? object_get_ref(holder, jdk.holder_group) : 0;
}

JVMTI_FUNCTION(GetThreadInfo, jthread given, jvmtiThreadInfo *result)
{
    NOT_NULL(result);
    JVMTI_ENTRY;
    TAKE_THREAD_OBJECT(given);
    Ref holder = jdk_thread_holder(*object);
    bool has_ended = jvmti_thread_state(*object) & JVMTI_THREAD_STATE_TERMINATED;
    *result = (jvmtiThreadInfo){
        jvmti_copy_string(object_get_ref(*object, jdk.thread_name)),
        holder != 0 ? OBJECT_FIELD(jint, holder, jdk.holder_priority) : JVMTI_THREAD_NORM_PRIORITY,
        holder == 0 || OBJECT_FIELD(bool, holder, jdk.holder_daemon),
        has_ended ? NULL : jni_local(thread, group_of(*object)),
        jni_local(thread, object_get_ref(*object, jdk.thread_context_loader)),
    };
    return OK;
}

ObjectList jvmti_threads(Thread *thread, Ref group)
{
    ObjectList threads = {0};
    for (const Thread *each = threads_first(); each != NULL; each = each->next) {
        Ref its_group = each->object != 0 && !each->is_virtual ? group_of(each->object) : 0;
        if (its_group != 0 && (group == 0 || its_group == group) && !jvmti_is_service_thread(each))
            LIST_ADD(threads) = jni_local(thread, each->object);
    }
    return threads;
}

JVMTI_FUNCTION(GetAllThreads, jint *count, jthread **result)
{
    NOT_NULL(count && result);
    JVMTI_ENTRY;
    STOP_WORLD;
    return jvmti_give_objects(jvmti_threads(thread, 0), count, result);
}

JVMTI_FUNCTION(GetTopThreadGroups, jint *count, jthreadGroup **result)
{
    NOT_NULL(count && result);
    JVMTI_ENTRY;
    ObjectList groups = {0};
    LIST_ADD(groups) = jni_local(thread, threads_system_group());
    return jvmti_give_objects(groups, count, result);
}

JVMTI_FUNCTION(GetThreadGroupInfo, jthreadGroup object, jvmtiThreadGroupInfo *result)
{
    NOT_NULL(result);
    JVMTI_ENTRY;
    REQUIRE(jvmti_is_instance(object, jdk.thread_group_class), INVALID_THREAD_GROUP);
    Ref group = jni_ref(object);
    *result = (jvmtiThreadGroupInfo){jni_local(thread, object_get_ref(group, jdk.group_parent)),
                                     jvmti_copy_string(object_get_ref(group, jdk.group_name)),
                                     OBJECT_FIELD(jint, group, jdk.group_max_priority),
                                     OBJECT_FIELD(bool, group, jdk.group_is_daemon)};
    return OK;
}

// Reads one of a group's arrays of subgroups, which later JDKs hold weakly. The group's own methods would
// take its lock, which a suspended thread may hold.
static void add_subgroups(Thread *thread, Ref array, ObjectList *groups)
{
    for (int32_t i = 0; array != 0 && i < array_length(array); i++) {
        Ref group = ARRAY_ELEMENTS(Ref, array)[i];
        if (group != 0 && !class_is_subclass(object_class(group), jdk.thread_group_class))
            group = object_get_ref(group, jdk.reference_referent);
        if (group != 0)
            LIST_ADD(*groups) = jni_local(thread, group);
    }
}

JVMTI_FUNCTION(GetThreadGroupChildren, jthreadGroup group, jint *thread_count, jthread **threads_result,
               jint *group_count, jthreadGroup **groups_result)
{
    NOT_NULL(thread_count && threads_result && group_count && groups_result);
    JVMTI_ENTRY;
    REQUIRE(jvmti_is_instance(group, jdk.thread_group_class), INVALID_THREAD_GROUP);
    STOP_WORLD;
    ObjectList threads = jvmti_threads(thread, jni_ref(group)), groups = {0};
    add_subgroups(thread, object_get_ref(jni_ref(group), jdk.group_subgroups), &groups);
    if (jdk.group_weak_subgroups != 0)
        add_subgroups(thread, object_get_ref(jni_ref(group), jdk.group_weak_subgroups), &groups);
    jvmti_give_objects(threads, thread_count, threads_result);
    return jvmti_give_objects(groups, group_count, groups_result);
}

JVMTI_FUNCTION(GetThreadLocalStorage, jthread object, void **result)
{
    NOT_NULL(result);
    JVMTI_ENTRY;
    TAKE_THREAD(object);
    *result = (void *)jvmti_thread(subject)->settings[SELF - jvmti_environments].storage;
    return OK;
}

JVMTI_FUNCTION(SetThreadLocalStorage, jthread object, const void *storage)
{
    JVMTI_ENTRY;
    TAKE_THREAD(object);
    jvmti_thread(subject)->settings[SELF - jvmti_environments].storage = storage;
    return OK;
}

static jvmtiError cpu_time(jthread object, jlong *result)
{
    NOT_NULL(result);
    JVMTI_ENTRY;
    TAKE_THREAD(object);
    *result = thread_cpu_time(subject);
    return OK;
}

JVMTI_FUNCTION(GetThreadCpuTime, jthread object, jlong *result)
{
    NEEDS(can_get_thread_cpu_time);
    return cpu_time(object, result);
}

JVMTI_FUNCTION(GetCurrentThreadCpuTime, jlong *result)
{
    NEEDS(can_get_current_thread_cpu_time);
    return cpu_time(NULL, result);
}

#define TIMER(name, timer_kind)                                                                              \
    JVMTI_FUNCTION(name, jvmtiTimerInfo *result)                                                             \
    {                                                                                                        \
        NOT_NULL(result);                                                                                    \
        *result = (jvmtiTimerInfo){.max_value = -1, .kind = timer_kind};                                     \
        return OK;                                                                                           \
    }

TIMER(GetThreadCpuTimerInfo, JVMTI_TIMER_TOTAL_CPU)
TIMER(GetCurrentThreadCpuTimerInfo, JVMTI_TIMER_TOTAL_CPU)
TIMER(GetTimerInfo, JVMTI_TIMER_ELAPSED)

JVMTI_FUNCTION(InterruptThread, jthread object)
{
    NEEDS(can_signal_thread);
    JVMTI_ENTRY;
    TAKE_THREAD(object);
    OBJECT_FIELD(bool, subject->object, jdk.thread_interrupted) = true;
    thread_unpark(subject);
    thread_wake(subject);
    return OK;
}

JVMTI_FUNCTION(StopThread, jthread object, jobject exception)
{
    NEEDS(can_signal_thread);
    JVMTI_ENTRY;
    Thread *subject;
    TRY(jvmti_find_thread(thread, object, &subject));
    REQUIRE(jvmti_is_instance(exception, jdk.throwable_class), INVALID_OBJECT);
    thread_ask_to_throw(thread, subject->object, jni_ref(exception));
    return OK;
}

// A thread that is to run an agent's function, and has yet to start.
typedef struct {
    GlobalHandle object;
    jvmtiEnv *environment;
    jvmtiStartFunction function;
    const void *argument;
} AgentWork;

static LIST(AgentWork) waiting_work;
static Lock work_lock;

JVMTI_FUNCTION(RunAgentThread, jthread object, jvmtiStartFunction function, const void *argument,
               jint priority)
{
    NOT_NULL(function);
    REQUIRE(priority >= JVMTI_THREAD_MIN_PRIORITY && priority <= JVMTI_THREAD_MAX_PRIORITY, INVALID_PRIORITY);
    JVMTI_ENTRY;
    REQUIRE(jvmti_is_instance(object, jdk.thread_class) && jvmti_thread_state(jni_ref(object)) == 0 &&
                jdk_thread_holder(jni_ref(object)) != 0,
            INVALID_THREAD);
    Ref holder = jdk_thread_holder(jni_ref(object));
    OBJECT_FIELD(bool, holder, jdk.holder_daemon) = true;
    OBJECT_FIELD(jint, holder, jdk.holder_priority) = priority;
    AgentWork work = {global_handle_new(jni_ref(object)), env, function, argument};
    lock_acquire(&work_lock);
    LIST_ADD(waiting_work) = work;
    lock_release(&work_lock);
    return thread_start(thread, jni_ref(object)) ? OK : JVMTI_ERROR_OUT_OF_MEMORY;
}

bool jvmti_run_agent_thread(Thread *thread)
{
    AgentWork work = {0};
    lock_acquire(&work_lock);
    for (size_t i = 0; i < waiting_work.count && work.function == NULL; i++) {
        if (*waiting_work.items[i].object == thread->object) {
            work = waiting_work.items[i];
            LIST_REMOVE(waiting_work, i);
        }
    }
    lock_release(&work_lock);
    if (work.function == NULL)
        return false;
    global_handle_free(work.object);
    Callback callback;
    work.function(work.environment, jvmti_callback_begin(&callback, thread), (void *)work.argument);
    jvmti_callback_end(&callback);
    return true;
}
