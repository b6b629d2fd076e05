// Threads' stack traces, and the monitors that they hold and wait for.
#include "native/jvmti/debug.h"
#include "runtime/describe.h"
#include "runtime/stack_trace.h"
#include "runtime/threads/monitor.h"
#include "runtime/threads/park.h"
#include "runtime/threads/thread_dump.h"
#include "runtime/threads/thread_list.h"

jint jvmti_frame_count(const Thread *subject)
{
    jint count = 0;
    for (FrameWalk walk = frame_walk(subject); frame_walk_next(&walk);)
        count++;
    return count;
}

jvmtiError jvmti_find_frame(const Thread *subject, jint depth, FrameWalk *walk)
{
    REQUIRE(depth >= 0, ILLEGAL_ARGUMENT);
    *walk = frame_walk(subject);
    for (jint i = 0; i <= depth; i++)
        REQUIRE(frame_walk_next(walk), NO_MORE_FRAMES);
    return OK;
}

// A method with bytecode whose override in C is running counts as being at its start.
jvmtiFrameInfo jvmti_describe_frame(const FrameWalk *walk)
{
    jlocation location = walk->bci >= 0 || (walk->method->flags & ACC_NATIVE) ? walk->bci : 0;
    return (jvmtiFrameInfo){(jmethodID)jvmti_method(walk->method), location};
}

static jint copy_frames(const Thread *subject, jint first, jint limit, jvmtiFrameInfo *frames)
{
    jint count = 0;
    FrameWalk walk = frame_walk(subject);
    for (jint depth = 0; count < limit && frame_walk_next(&walk); depth++) {
        if (depth >= first)
            frames[count++] = jvmti_describe_frame(&walk);
    }
    return count;
}

JVMTI_FUNCTION(GetFrameCount, jthread object, jint *result)
{
    NOT_NULL(result);
    JVMTI_ENTRY;
    TAKE_THREAD(object);
    *result = jvmti_frame_count(subject);
    return OK;
}

JVMTI_FUNCTION(GetFrameLocation, jthread object, jint depth, jmethodID *method, jlocation *location)
{
    NOT_NULL(method && location);
    JVMTI_ENTRY;
    TAKE_THREAD(object);
    FrameWalk walk;
    TRY(jvmti_find_frame(subject, depth, &walk));
    jvmtiFrameInfo frame = jvmti_describe_frame(&walk);
    *method = frame.method;
    *location = frame.location;
    return OK;
}

// A negative start counts from the bottom of the stack.
JVMTI_FUNCTION(GetStackTrace, jthread object, jint start, jint limit, jvmtiFrameInfo *frames, jint *count)
{
    NOT_NULL(frames && count);
    JVMTI_ENTRY;
    TAKE_THREAD(object);
    jint total = start != 0 ? jvmti_frame_count(subject) : 0;
    REQUIRE(limit >= 0 && (start == 0 || (start < total && start >= -total)), ILLEGAL_ARGUMENT);
    *count = copy_frames(subject, start < 0 ? total + start : start, limit, frames);
    return OK;
}

// The agent frees the traces and their frames as one piece of memory. The world is stopped.
static jvmtiStackInfo *describe_stacks(jint count, const jthread *objects, jint limit)
{
    size_t frame_count = 0;
    for (jint i = 0; i < count; i++) {
        const Thread *subject = thread_of_object(jni_ref(objects[i]));
        jint depth = subject != NULL ? jvmti_frame_count(subject) : 0;
        frame_count += (size_t)(depth < limit ? depth : limit);
    }
    jvmtiStackInfo *stacks =
        (void *)NEW_RESULT(char, count * sizeof(jvmtiStackInfo) + frame_count * sizeof(jvmtiFrameInfo));
    jvmtiFrameInfo *frames = (void *)(stacks + count);
    for (jint i = 0; i < count; frames += stacks[i++].frame_count) {
        const Thread *subject = thread_of_object(jni_ref(objects[i]));
        stacks[i] = (jvmtiStackInfo){objects[i], jvmti_thread_state(jni_ref(objects[i])), frames,
                                     subject != NULL ? copy_frames(subject, 0, limit, frames) : 0};
    }
    return stacks;
}

JVMTI_FUNCTION(GetThreadListStackTraces, jint count, const jthread *objects, jint limit,
               jvmtiStackInfo **result)
{
    NOT_NULL(objects && result);
    REQUIRE(count >= 0 && limit >= 0, ILLEGAL_ARGUMENT);
    JVMTI_ENTRY;
    for (jint i = 0; i < count; i++)
        REQUIRE(jvmti_is_instance(objects[i], jdk.thread_class), INVALID_THREAD);
    STOP_WORLD;
    *result = describe_stacks(count, objects, limit);
    return OK;
}

JVMTI_FUNCTION(GetAllStackTraces, jint limit, jvmtiStackInfo **result, jint *count)
{
    NOT_NULL(result && count);
    REQUIRE(limit >= 0, ILLEGAL_ARGUMENT);
    JVMTI_ENTRY;
    STOP_WORLD;
    ObjectList threads = jvmti_threads(thread, 0);
    *count = (jint)threads.count;
    *result = describe_stacks(*count, threads.items, limit);
    LIST_FREE(threads);
    return OK;
}

// Stack traces leave hidden frames out, and JVMTI does not.
static jint depth_among_all(const Thread *subject, int32_t shown_depth)
{
    jint depth = 0;
    for (FrameWalk walk = frame_walk(subject); shown_depth >= 0 && frame_walk_next(&walk); depth++)
        shown_depth -= stack_trace_shows(walk.method);
    return depth - 1;
}

// The newest comes first.
static jvmtiError list_monitors(jthread object, jint *count, jvmtiMonitorStackDepthInfo **result)
{
    NOT_NULL(count && result);
    JVMTI_ENTRY;
    TAKE_THREAD(object);
    SCRATCH_ARENA(scratch);
    const int32_t *depths = thread_lock_depths(&scratch, subject);
    *count = 0;
    *result = NEW_RESULT(jvmtiMonitorStackDepthInfo, subject->lock_top - subject->locks);
    for (const HeldLock *held = subject->lock_top; held-- > subject->locks;) {
        bool is_new = held->object != subject->blocker;
        for (jint i = 0; i < *count; i++)
            is_new &= jni_ref((*result)[i].monitor) != held->object;
        if (is_new)
            (*result)[(*count)++] = (jvmtiMonitorStackDepthInfo){
                jni_local(thread, held->object), depth_among_all(subject, depths[held - subject->locks])};
    }
    return OK;
}

JVMTI_FUNCTION(GetOwnedMonitorStackDepthInfo, jthread object, jint *count,
               jvmtiMonitorStackDepthInfo **result)
{
    NEEDS(can_get_owned_monitor_stack_depth_info);
    return list_monitors(object, count, result);
}

JVMTI_FUNCTION(GetOwnedMonitorInfo, jthread object, jint *count, jobject **result)
{
    NEEDS(can_get_owned_monitor_info);
    NOT_NULL(result);
    jvmtiMonitorStackDepthInfo *monitors;
    TRY(list_monitors(object, count, &monitors));
    *result = NEW_RESULT(jobject, *count);
    for (jint i = 0; i < *count; i++)
        (*result)[i] = monitors[i].monitor;
    free(monitors);
    return OK;
}

static bool awaits_notification(const Thread *subject)
{
    return thread_status(subject) & JVMTI_THREAD_STATE_IN_OBJECT_WAIT;
}

// Until JDK 23 a thread that waits to be notified counted as contending.
JVMTI_FUNCTION(GetCurrentContendedMonitor, jthread object, jobject *result)
{
    NEEDS(can_get_current_contended_monitor);
    NOT_NULL(result);
    JVMTI_ENTRY;
    TAKE_THREAD(object);
    *result =
        jvmti_release >= 23 && awaits_notification(subject) ? NULL : jni_local(thread, subject->blocker);
    return OK;
}

JVMTI_FUNCTION(GetObjectMonitorUsage, jobject object, jvmtiMonitorUsage *result)
{
    NEEDS(can_get_monitor_info);
    NOT_NULL(result);
    JVMTI_ENTRY;
    REQUIRE(jni_ref(object) != 0, INVALID_OBJECT);
    STOP_WORLD;
    const Thread *owner = monitor_owner(jni_ref(object));
    *result = (jvmtiMonitorUsage){.owner = owner != NULL ? jni_local(thread, owner->object) : NULL};
    for (size_t i = 0; owner != NULL && owner->locks + i < owner->lock_top; i++)
        result->entry_count += owner->locks[i].object == jni_ref(object);
    ObjectList entering = {0}, waiting = {0};
    for (const Thread *each = threads_first(); each != NULL; each = each->next) {
        if (each->blocker != jni_ref(object))
            continue;
        if (awaits_notification(each))
            LIST_ADD(waiting) = jni_local(thread, each->object);
        if (!awaits_notification(each) || jvmti_release < 23)
            LIST_ADD(entering) = jni_local(thread, each->object);
    }
    jvmti_give_objects(entering, &result->waiter_count, &result->waiters);
    return jvmti_give_objects(waiting, &result->notify_waiter_count, &result->notify_waiters);
}
