// java.lang.Thread.
#include "native/native.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/jdk/jdk.h"
#include "runtime/stack_trace.h"
#include "runtime/threads/monitor.h"
#include "runtime/threads/park.h"
#include "runtime/threads/requests.h"
#include "runtime/threads/thread_list.h"
#include "runtime/threads/virtual_thread.h"

#include <sched.h>

static bool try_current_thread(Thread *thread, Slot *args)
{
    args[0].ref = thread_current_object(thread);
    return true;
}

static bool try_set_current_thread(Thread *thread, Slot *args)
{
    thread->mounted = args[1].ref != thread->object ? args[1].ref : 0;
    return true;
}

static bool try_carrier_thread(Thread *thread, Slot *args)
{
    args[0].ref = thread->object;
    return true;
}

static Slot start(Thread *thread, Slot *args)
{
    thread_start(thread, args[0].ref);
    return NO_RESULT;
}

static Slot is_alive(UNUSED Thread *thread, Slot *args)
{
    return int_result(thread_of_object(args[0].ref) != NULL);
}

// Java has already set the flag.
static Slot interrupt(UNUSED Thread *thread, Slot *args)
{
    Thread *target = thread_of_object(args[0].ref);
    if (target != NULL) {
        thread_unpark(target);
        thread_wake(target);
    }
    return NO_RESULT;
}

static Slot yield(Thread *thread, UNUSED Slot *args)
{
    thread_enter_safe(thread);
    sched_yield();
    thread_leave_safe(thread);
    return NO_RESULT;
}

static Slot sleep_for(Thread *thread, int64_t count, int64_t unit)
{
    if (count < 0)
        throw_new(thread, "java/lang/IllegalArgumentException", "timeout value is negative");
    else if (count > 0)
        thread_sleep(thread, deadline_after(count, unit));
    else if (thread_check_interrupt(thread, "sleep interrupted"))
        yield(thread, NULL);
    return NO_RESULT;
}

static Slot sleep_milliseconds(Thread *thread, Slot *args)
{
    return sleep_for(thread, args[0].j, NANOSECONDS_PER_MILLISECOND);
}

static Slot sleep_nanoseconds(Thread *thread, Slot *args)
{
    return sleep_for(thread, args[0].j, 1);
}

static Slot holds_lock(Thread *thread, Slot *args)
{
    return int_result(args[0].ref != 0 ? monitor_is_held(thread, args[0].ref) : throw_null_pointer(thread));
}

static Slot set_priority(UNUSED Thread *thread, Slot *args)
{
    OBJECT_FIELD(int32_t, jdk_thread_holder(args[0].ref), jdk.holder_priority) = args[1].i;
    return NO_RESULT;
}

static Slot get_threads(Thread *thread, UNUSED Slot *args)
{
    return ref_result(threads_as_array(thread));
}

// Null if that thread is not alive.
static Ref trace_of(Thread *thread, const Ref *object)
{
    HANDLE_SCOPE(thread);
    TraceFrame frames[STACK_TRACE_LIMIT];
    world_stop(thread);
    SCRATCH_ARENA(scratch);
    const Thread *subject = thread_view(&scratch, *object);
    size_t count = subject != NULL ? stack_trace_collect(thread, subject, frames, COUNT_OF(frames)) : 0;
    world_resume(thread);
    return subject != NULL ? stack_trace_to_elements(thread, frames, count) : 0;
}

static Slot get_stack_trace(Thread *thread, Slot *args)
{
    return ref_result(trace_of(thread, &args[0].ref));
}

static Slot dump_threads(Thread *thread, Slot *args)
{
    int32_t count = array_length(args[0].ref);
    Class *traces_class = class_array_of(class_array_of(jdk.trace_element_class));
    Handle traces = handle_new(thread, array_new(thread, traces_class, count));
    for (int32_t i = 0; i < count && thread->exception == 0; i++) {
        Ref trace = trace_of(thread, handle_new(thread, ARRAY_ELEMENTS(Ref, args[0].ref)[i]));
        array_set_ref(*traces, i, trace);
    }
    return ref_result(*traces);
}

static Slot stop(Thread *thread, Slot *args)
{
    if (args[0].ref == thread->object)
        thread->exception = args[1].ref;
    else
        thread_ask_to_throw(thread, args[0].ref, args[1].ref);
    return NO_RESULT;
}

static Slot suspend(Thread *thread, Slot *args)
{
    thread_ask_to_suspend(thread, args[0].ref);
    return NO_RESULT;
}

static Slot resume(Thread *thread, Slot *args)
{
    thread_resume(thread, args[0].ref);
    return NO_RESULT;
}

static bool try_scoped_value_cache(Thread *thread, Slot *args)
{
    args[0].ref = thread->scoped_value_cache;
    return true;
}

static bool try_set_scoped_value_cache(Thread *thread, Slot *args)
{
    thread->scoped_value_cache = args[0].ref;
    return true;
}

// Java counts in this, through its address. The main thread has an id already.
static Slot next_id_address(Thread *thread, UNUSED Slot *args)
{
    VM_STATE static int64_t next_id;
    if (next_id == 0)
        next_id = OBJECT_FIELD(int64_t, thread->object, jdk.thread_id) + 1;
    return long_result((intptr_t)&next_id);
}

// clang-format off
NATIVES(thread, "java/lang/Thread",
        {"registerNatives", NULL, .function = native_nothing},
        {"currentThread", NULL, ONLY_INTRINSIC(try_current_thread)},
        {"currentCarrierThread", NULL, ONLY_INTRINSIC(try_carrier_thread)},
        {"setCurrentThread", NULL, ONLY_INTRINSIC(try_set_current_thread)},
        {"start0", NULL, .function = start},
        {"isAlive", NULL, .function = is_alive},
        {"interrupt0", NULL, .function = interrupt},
        {"clearInterruptEvent", NULL, .function = native_nothing},
        {"yield", NULL, .function = yield},
        {"yield0", NULL, .function = yield},
        {"sleep", "(J)V", .function = sleep_milliseconds},
        {"sleep0", NULL, .function = sleep_nanoseconds},
        {"sleepNanos0", NULL, .function = sleep_nanoseconds},
        {"holdsLock", NULL, .function = holds_lock},
        {"setPriority0", NULL, .function = set_priority},
        {"setNativeName", NULL, .function = native_nothing},
        {"getThreads", NULL, .function = get_threads},
        {"dumpThreads", NULL, .function = dump_threads},
        {"getStackTrace0", NULL, .function = get_stack_trace},
        {"stop0", NULL, .function = stop},
        {"suspend0", NULL, .function = suspend},
        {"resume0", NULL, .function = resume},
        {"scopedValueCache", NULL, ONLY_INTRINSIC(try_scoped_value_cache)},
        {"setScopedValueCache", NULL, ONLY_INTRINSIC(try_set_scoped_value_cache)},
        // Asked only once the VM has cleared a thread's bindings, which this one never does.
        {"findScopedValueBindings", NULL, .function = native_nothing},
        {"ensureMaterializedForStackWalk", NULL, ONLY_INTRINSIC(intrinsic_nothing)},
        {"getNextThreadIdOffset", NULL, .function = next_id_address});
// clang-format on
