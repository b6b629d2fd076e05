// Suspending and resuming threads. A suspended thread stops at its next call or loop. One that is in C code
// runs on, and stops before it next changes its Java frames: as it returns from a native method or from a
// callback, or before it acquires a monitor.
#include "native/jvmti/debug.h"
#include "runtime/threads/park.h"
#include "runtime/threads/requests.h"
#include "runtime/threads/thread_list.h"

static bool has_frames_at_rest(Thread *thread, jthread object)
{
    STOP_WORLD;
    const Thread *subject = thread_of_object(jni_ref(object));
    return subject == NULL || subject->frame == NULL || subject->frame->kind == FRAME_NATIVE ||
           thread_is_blocked(subject) || debug_holds_frame(subject, subject->frame);
}

// A thread may also be waiting in C for some other to initialise a class, and then it stops only after that.
static void await_rest(Thread *thread, jthread object)
{
    enum { PATIENCE_IN_MILLISECONDS = 250 };
    int64_t deadline = deadline_after(PATIENCE_IN_MILLISECONDS, NANOSECONDS_PER_MILLISECOND);
    while (!has_frames_at_rest(thread, object) && monotonic_nanoseconds() < deadline)
        thread_block(thread, deadline_after(1, NANOSECONDS_PER_MILLISECOND));
}

static jvmtiError ask_to_change(Thread *thread, jthread object, bool suspends)
{
    Thread *subject;
    TRY(jvmti_find_thread(thread, object, &subject));
    REQUIRE(!suspends || !thread_is_suspended(subject), THREAD_SUSPENDED);
    REQUIRE(suspends || thread_is_suspended(subject), THREAD_NOT_SUSPENDED);
    (suspends ? thread_ask_to_suspend : thread_resume)(thread, subject->object);
    return OK;
}

static bool is_caller(const Thread *thread, jthread object)
{
    return object == NULL || jni_ref(object) == thread->object;
}

// The caller comes last, as it stops there and then.
static jvmtiError change_all(jvmtiEnv *env, jint count, const jthread *objects, jvmtiError *results,
                             bool suspends)
{
    NEEDS(can_suspend);
    REQUIRE(count >= 0, ILLEGAL_ARGUMENT);
    NOT_NULL(objects && results);
    JVMTI_ENTRY;
    for (jint i = 0; i < count; i++) {
        if (!is_caller(thread, objects[i]))
            results[i] = ask_to_change(thread, objects[i], suspends);
    }
    for (jint i = 0; i < count; i++) {
        if (suspends && !is_caller(thread, objects[i]) && results[i] == OK)
            await_rest(thread, objects[i]);
    }
    for (jint i = 0; i < count; i++) {
        if (is_caller(thread, objects[i]))
            results[i] = ask_to_change(thread, objects[i], suspends);
    }
    return OK;
}

JVMTI_FUNCTION(SuspendThreadList, jint count, const jthread *objects, jvmtiError *results)
{
    return change_all(env, count, objects, results, true);
}

JVMTI_FUNCTION(ResumeThreadList, jint count, const jthread *objects, jvmtiError *results)
{
    return change_all(env, count, objects, results, false);
}

JVMTI_FUNCTION(SuspendThread, jthread object)
{
    jvmtiError result;
    TRY(change_all(env, 1, &object, &result, true));
    return result;
}

JVMTI_FUNCTION(ResumeThread, jthread object)
{
    jvmtiError result;
    TRY(change_all(env, 1, &object, &result, false));
    return result;
}

static ObjectList virtual_threads_except(Thread *thread, jint count, const jthread *exceptions)
{
    STOP_WORLD;
    ObjectList threads = {0};
    for (const Thread *each = threads_first(); each != NULL; each = each->next) {
        bool is_chosen = each->is_virtual && each->object != 0;
        for (jint i = 0; i < count; i++)
            is_chosen &= jni_ref(exceptions[i]) != each->object;
        if (is_chosen)
            LIST_ADD(threads) = jni_local(thread, each->object);
    }
    return threads;
}

static jvmtiError change_virtual_threads(jvmtiEnv *env, jint count, const jthread *exceptions, bool suspends)
{
    REQUIRE(count >= 0, ILLEGAL_ARGUMENT);
    NOT_NULL(exceptions || count == 0);
    ObjectList threads;
    {
        JVMTI_ENTRY;
        threads = virtual_threads_except(thread, count, exceptions);
    }
    jvmtiError *results = NEW_RESULT(jvmtiError, threads.count);
    jvmtiError error =
        threads.count > 0 ? change_all(env, (jint)threads.count, threads.items, results, suspends) : OK;
    free(results);
    LIST_FREE(threads);
    return error;
}

// These two came with JDK 21, as numbers 118 and 119.
JVMTI_FUNCTION_AT(117 * sizeof(void *), SuspendAllVirtualThreads, jint count, const jthread *exceptions)
{
    return change_virtual_threads(env, count, exceptions, true);
}

JVMTI_FUNCTION_AT(118 * sizeof(void *), ResumeAllVirtualThreads, jint count, const jthread *exceptions)
{
    return change_virtual_threads(env, count, exceptions, false);
}
