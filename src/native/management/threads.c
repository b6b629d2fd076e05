// ThreadMXBean.
#include "heap/collector.h"
#include "native/native.h"
#include "native/reflect/reflection.h"
#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/jdk/jdk.h"
#include "runtime/stack_trace.h"
#include "runtime/threads/collection.h"
#include "runtime/threads/monitor.h"
#include "runtime/threads/park.h"
#include "runtime/threads/thread_dump.h"
#include "runtime/threads/thread_list.h"
#include "runtime/threads/virtual_thread.h"

#include <time.h>

// ManagementFactoryHelper's flag in a thread's state.
enum { STATE_IN_NATIVE = 0x00400000 };

static bool cpu_time_disabled;
static bool allocation_count_disabled;

static int64_t id_of(const Thread *thread)
{
    return thread->object != 0 ? OBJECT_FIELD(int64_t, thread->object, jdk.thread_id) : -1;
}

// While the world is stopped.
static Thread *thread_with_id(int64_t id)
{
    Thread *each = threads_first();
    while (each != NULL && (id_of(each) != id || each->is_virtual))
        each = each->next;
    return each;
}

typedef int64_t Measure(const Thread *thread);

// Linux makes the clocks of a thread's time from its id, as pthread_getcpuclockid does.
static int64_t read_thread_clock(const Thread *thread, unsigned kind)
{
    enum { PER_THREAD = 4 };
    struct timespec time = {0};
    if (thread->os_id != 0 &&
        clock_gettime((clockid_t)(~(unsigned)thread->os_id << 3 | PER_THREAD | kind), &time) != 0)
        return -1;
    return (int64_t)time.tv_sec * 1000000000 + time.tv_nsec;
}

static int64_t user_time(const Thread *thread)
{
    return read_thread_clock(thread, 1);
}

int64_t thread_cpu_time(const Thread *thread)
{
    return read_thread_clock(thread, 2);
}

static int64_t allocated_bytes(const Thread *thread)
{
    return (int64_t)heap_allocated_by(&thread->buffer);
}

// The id 0 stands for the caller.
static int64_t measure_one(Thread *thread, int64_t id, Measure *measure)
{
    if (id == 0)
        return measure(thread);
    world_stop(thread);
    const Thread *subject = thread_with_id(id);
    int64_t value = subject != NULL ? measure(subject) : -1;
    world_resume(thread);
    return value;
}

// `args` are the ids and the array for the results.
static Slot measure_many(Thread *thread, Slot *args, Measure *measure)
{
    world_stop(thread);
    for (int32_t i = 0; i < array_length(args[0].ref); i++) {
        const Thread *subject = thread_with_id(ARRAY_ELEMENTS(int64_t, args[0].ref)[i]);
        ARRAY_ELEMENTS(int64_t, args[1].ref)[i] = subject != NULL ? measure(subject) : -1;
    }
    world_resume(thread);
    return NO_RESULT;
}

#define MEASURE(measure)                                                                                     \
    static Slot one_##measure(Thread *thread, Slot *args)                                                    \
    {                                                                                                        \
        return long_result(measure_one(thread, args[0].j, measure));                                         \
    }                                                                                                        \
    static Slot many_##measure(Thread *thread, Slot *args)                                                   \
    {                                                                                                        \
        return measure_many(thread, args, measure);                                                          \
    }

MEASURE(user_time)
MEASURE(thread_cpu_time)
MEASURE(allocated_bytes)

// The bean's answer for a total that is not kept.
static Slot no_total(Thread *thread UNUSED, Slot *args UNUSED)
{
    return long_result(-1);
}

static Slot find_deadlocked(Thread *thread, bool synchronizers)
{
    const Ref *first = thread->handle_top;
    world_stop(thread);
    for (const Thread *each = threads_first(); each != NULL; each = each->next) {
        if (each->mounted == 0 && !each->is_virtual && thread_is_deadlocked(each, synchronizers))
            handle_new(thread, each->object);
    }
    world_resume(thread);
    return ref_result(first == thread->handle_top ? 0 : reflection_gather(thread, jdk.thread_class, first));
}

static Slot find_monitor_deadlocks(Thread *thread, Slot *args UNUSED)
{
    return find_deadlocked(thread, false);
}

static Slot find_all_deadlocks(Thread *thread, Slot *args UNUSED)
{
    return find_deadlocked(thread, true);
}

// Handles that lie side by side.
typedef struct {
    Ref *first;
    int32_t count;
} HandleRun;

// One thread at one moment.
typedef struct {
    Handle object; // NULL if it is not alive
    Handle awaited, owner;
    int32_t state;
    int64_t blocked_count, waited_count;
    ThreadDelays delays;
    TraceFrame *frames;
    size_t frame_count;
    HandleRun monitors, synchronizers;
    int32_t *monitor_depths;
} ThreadMoment;

typedef struct {
    int32_t depth; // negative for all frames
    bool monitors, synchronizers;
} Request;

// Adds a handle for the object if it is a lock of java.util.concurrent that some thread holds.
static void keep_if_owned(Ref object, void *thread)
{
    if (class_is_subclass(object_class(object), jdk.synchronizer_class) &&
        object_get_ref(object, jdk.synchronizer_owner) != 0)
        handle_new(thread, object);
}

static HandleRun run_from(const Thread *thread, Ref *first)
{
    return (HandleRun){first, (int32_t)(thread->handle_top - first)};
}

static ThreadMoment record_thread(Thread *thread, Arena *arena, const Thread *subject, Request request)
{
    // A thread in Object.wait is not yet asking for the monitor, but its owner is reported all the same.
    const Thread *owner =
        subject->blocker != 0 ? monitor_owner(subject->blocker) : thread_awaited_owner(subject, true);
    ThreadMoment record = {.object = handle_new(thread, thread_current_object(subject)),
                           .awaited = handle_new(thread, thread_awaited_object(subject)),
                           .owner = handle_new(thread, owner != NULL ? owner->object : 0),
                           .state = (int32_t)thread_status(subject),
                           .blocked_count = (int64_t)subject->blocked_count,
                           .waited_count = (int64_t)subject->waited_count,
                           .delays = thread_delays(subject)};
    TraceFrame frames[STACK_TRACE_LIMIT];
    size_t limit = (uint32_t)request.depth < COUNT_OF(frames) ? (size_t)request.depth : COUNT_OF(frames);
    record.frame_count = stack_trace_collect(thread, subject, frames, limit);
    record.frames = arena_copy(arena, frames, record.frame_count * sizeof(TraceFrame));
    if (subject != thread && record.state == STATUS_RUNNABLE && record.frame_count > 0 && frames[0].bci < 0)
        record.state |= STATE_IN_NATIVE;
    Ref *first = thread->handle_top;
    if (request.monitors) {
        const int32_t *depths = thread_lock_depths(arena, subject);
        size_t count = (size_t)(subject->lock_top - subject->locks);
        record.monitor_depths = ARENA_NEW(arena, int32_t, count + 1);
        for (size_t i = count; i-- > 0;) {
            if (subject->locks[i].object == subject->blocker)
                continue;
            record.monitor_depths[thread->handle_top - first] =
                depths[i] < (int32_t)record.frame_count ? depths[i] : -1;
            handle_new(thread, subject->locks[i].object);
        }
    }
    record.monitors = run_from(thread, first);
    return record;
}

static HandleRun owned_by(Thread *thread, HandleRun all, Ref owner)
{
    Ref *first = thread->handle_top;
    for (int32_t i = 0; i < all.count; i++) {
        if (object_get_ref(all.first[i], jdk.synchronizer_owner) == owner)
            handle_new(thread, all.first[i]);
    }
    return run_from(thread, first);
}

static Handle array_of_run(Thread *thread, HandleRun run)
{
    Ref array = thread->exception != 0 ? 0 : array_new(thread, jdk.object_array_class, run.count);
    for (int32_t i = 0; array != 0 && i < run.count; i++)
        array_set_ref(array, i, run.first[i]);
    return handle_new(thread, array);
}

static Ref new_thread_info(Thread *thread, const ThreadMoment *record)
{
    HANDLE_SCOPE(thread);
    Handle trace = handle_new(thread, stack_trace_to_elements(thread, record->frames, record->frame_count));
    Handle monitors = array_of_run(thread, record->monitors);
    Handle synchronizers = array_of_run(thread, record->synchronizers);
    Ref depths = *synchronizers == 0
                     ? 0
                     : array_new(thread, class_array_of(class_primitive('I')), record->monitors.count);
    if (depths == 0)
        return 0;
    for (int32_t i = 0; i < record->monitors.count; i++)
        ARRAY_ELEMENTS(int32_t, depths)[i] = record->monitor_depths[i];
    return call_new(thread, JDK_NEW_THREAD_INFO, *record->object, record->state, *record->awaited,
                    *record->owner, record->blocked_count, record->delays.blocked, record->waited_count,
                    record->delays.waited, *trace, *monitors, depths, *synchronizers);
}

// Fills `*infos` for the threads that `*ids` names, all seen at the same moment.
static void describe_threads(Thread *thread, const Ref *ids, const Ref *infos, Request request)
{
    SCRATCH_ARENA(scratch);
    int32_t count = array_length(*ids);
    ThreadMoment *records = ARENA_NEW(&scratch, ThreadMoment, (size_t)count + 1);
    // Only the heap knows of a thread's synchronizers, and a collection leaves it all in the old space.
    if (request.synchronizers)
        collection_stop_with_all_old(thread);
    else
        world_stop(thread);
    Ref *first = thread->handle_top;
    if (request.synchronizers && jdk.synchronizer_class != NULL)
        heap_visit_old_objects(keep_if_owned, thread);
    HandleRun owned = run_from(thread, first);
    for (int32_t i = 0; i < count; i++) {
        const Thread *subject = thread_with_id(ARRAY_ELEMENTS(int64_t, *ids)[i]);
        if (subject != NULL) {
            records[i] = record_thread(thread, &scratch, subject, request);
            records[i].synchronizers = owned_by(thread, owned, subject->object);
        }
    }
    world_resume(thread);
    for (int32_t i = 0; i < count && thread->exception == 0; i++) {
        Ref info = records[i].object != NULL ? new_thread_info(thread, &records[i]) : 0;
        array_set_ref(*infos, i, info);
    }
}

static Slot get_thread_info(Thread *thread, Slot *args)
{
    describe_threads(thread, &args[0].ref, &args[2].ref, (Request){.depth = args[1].i});
    return NO_RESULT;
}

static Ref all_ids(Thread *thread)
{
    Handle threads = handle_new(thread, threads_as_array(thread));
    Ref ids =
        *threads == 0 ? 0 : array_new(thread, class_array_of(class_primitive('J')), array_length(*threads));
    for (int32_t i = 0; ids != 0 && i < array_length(ids); i++) {
        int64_t id = OBJECT_FIELD(int64_t, ARRAY_ELEMENTS(Ref, *threads)[i], jdk.thread_id);
        ARRAY_ELEMENTS(int64_t, ids)[i] = id;
    }
    return ids;
}

// (long[] ids or null, boolean monitors, boolean synchronizers, int depth)
static Slot dump_threads(Thread *thread, Slot *args)
{
    Handle ids = handle_new(thread, args[0].ref != 0 ? args[0].ref : all_ids(thread));
    Class *class = *ids == 0 ? NULL : call_class(thread, "java/lang/management/ThreadInfo");
    Handle infos =
        handle_new(thread, class == NULL ? 0 : array_new(thread, class_array_of(class), array_length(*ids)));
    if (*infos == 0)
        return NO_RESULT;
    describe_threads(thread, ids, infos, (Request){args[3].i, args[1].i, args[2].i});
    if (args[0].ref != 0)
        return ref_result(*infos);
    // A list of all threads leaves out those that have ended meanwhile.
    const Ref *first = thread->handle_top;
    for (int32_t i = 0; i < array_length(*infos); i++) {
        if (ARRAY_ELEMENTS(Ref, *infos)[i] != 0)
            handle_new(thread, ARRAY_ELEMENTS(Ref, *infos)[i]);
    }
    return ref_result(reflection_gather(thread, class, first));
}

static Slot get_threads(Thread *thread, Slot *args UNUSED)
{
    return ref_result(threads_as_array(thread));
}

static Slot reset_peak(Thread *thread UNUSED, Slot *args UNUSED)
{
    threads_reset_peak();
    return NO_RESULT;
}

static Slot enable_cpu_time(Thread *thread UNUSED, Slot *args)
{
    cpu_time_disabled = !args[0].i;
    return NO_RESULT;
}

static Slot enable_allocation_count(Thread *thread UNUSED, Slot *args)
{
    allocation_count_disabled = !args[0].i;
    return NO_RESULT;
}

static Slot enable_contention_times(Thread *thread UNUSED, Slot *args)
{
    threads_time_delays = args[0].i;
    return NO_RESULT;
}

// The id 0 stands for all threads.
static Slot reset_contention_times(Thread *thread, Slot *args)
{
    world_stop(thread);
    for (Thread *each = threads_first(); each != NULL; each = each->next) {
        if (args[0].j == 0 || id_of(each) == args[0].j)
            thread_reset_delays(each);
    }
    world_resume(thread);
    return NO_RESULT;
}

static Ref new_snapshot_locks(Thread *thread, const ThreadMoment *moment)
{
    Class *class = call_class(thread, JDK_SNAPSHOT_LOCK_25);
    Handle locks = handle_new(
        thread, class != NULL ? array_new(thread, class_array_of(class), moment->monitors.count) : 0);
    for (int32_t i = 0; *locks != 0 && i < moment->monitors.count; i++) {
        Ref lock = object_new(thread, class);
        if (lock == 0)
            return 0;
        OBJECT_FIELD(int32_t, lock, jdk.snapshot_lock_depth) = moment->monitor_depths[i];
        object_set_ref(lock, jdk.snapshot_lock_object, moment->monitors.first[i]);
        array_set_ref(*locks, i, lock);
    }
    return *locks;
}

// What HotSpotDiagnosticMXBean.dumpThreads writes of one thread, from JDK 25 on. Null if it has ended.
static Slot create_snapshot(Thread *thread, Slot *args)
{
    enum { PARKED, WAITING_TO_LOCK, WAITING_ON }; // the JDK's BlockerLockType
    SCRATCH_ARENA(scratch);
    world_stop(thread);
    const Thread *subject = thread_view(&scratch, args[0].ref);
    ThreadMoment moment = {0};
    int blocker_type = PARKED;
    if (subject != NULL) {
        moment = record_thread(thread, &scratch, subject, (Request){.depth = -1, .monitors = true});
        if (subject->blocker != 0)
            blocker_type = thread_status(subject) == STATUS_BLOCKED ? WAITING_TO_LOCK : WAITING_ON;
    }
    world_resume(thread);
    if (moment.object == NULL)
        return NO_RESULT;
    Handle trace = handle_new(thread, stack_trace_to_elements(thread, moment.frames, moment.frame_count));
    Handle locks = handle_new(thread, *trace != 0 ? new_snapshot_locks(thread, &moment) : 0);
    Ref snapshot = *locks != 0 ? object_new(thread, native_running(thread)->class) : 0;
    if (snapshot == 0)
        return NO_RESULT;
    object_set_ref(snapshot, jdk.snapshot_name, object_get_ref(*moment.object, jdk.thread_name));
    object_set_ref(snapshot, jdk.snapshot_trace, *trace);
    object_set_ref(snapshot, jdk.snapshot_locks, *locks);
    object_set_ref(snapshot, jdk.snapshot_blocker, *moment.awaited);
    OBJECT_FIELD(int32_t, snapshot, jdk.snapshot_blocker_type) = blocker_type;
    OBJECT_FIELD(int32_t, snapshot, jdk.snapshot_status) = moment.state & ~STATE_IN_NATIVE;
    return ref_result(snapshot);
}

NATIVES(snapshot, "jdk/internal/vm/ThreadSnapshot", {"create", NULL, .function = create_snapshot});

// clang-format off
NATIVES(threads, "sun/management/ThreadImpl",
        {"getThreads", NULL, .function = get_threads},
        {"getThreadInfo1", NULL, .function = get_thread_info},
        {"dumpThreads0", NULL, .function = dump_threads},
        {"getThreadTotalCpuTime0", NULL, .function = one_thread_cpu_time},
        {"getThreadTotalCpuTime1", NULL, .function = many_thread_cpu_time},
        {"getThreadUserCpuTime0", NULL, .function = one_user_time},
        {"getThreadUserCpuTime1", NULL, .function = many_user_time},
        {"getThreadAllocatedMemory0", NULL, .function = one_allocated_bytes},
        {"getThreadAllocatedMemory1", NULL, .function = many_allocated_bytes},
        {"getTotalThreadAllocatedMemory", NULL, .function = no_total},
        {"setThreadCpuTimeEnabled0", NULL, .function = enable_cpu_time},
        {"setThreadAllocatedMemoryEnabled0", NULL, .function = enable_allocation_count},
        {"setThreadContentionMonitoringEnabled0", NULL, .function = enable_contention_times},
        {"resetContentionTimes0", NULL, .function = reset_contention_times},
        {"findMonitorDeadlockedThreads0", NULL, .function = find_monitor_deadlocks},
        {"findDeadlockedThreads0", NULL, .function = find_all_deadlocks},
        {"resetPeakThreadCount0", NULL, .function = reset_peak});
// clang-format on

NATIVE_ANSWER(is_contention_timed, int_result(threads_time_delays))
NATIVE_ANSWER(is_cpu_time_enabled, int_result(!cpu_time_disabled))
NATIVE_ANSWER(is_allocation_count_enabled, int_result(!allocation_count_disabled))
NATIVE_ANSWER(get_started_count, long_result((int64_t)threads_count().started))
NATIVE_ANSWER(get_live_count, int_result((int32_t)threads_count().live))
NATIVE_ANSWER(get_peak_count, int_result((int32_t)threads_count().peak))
NATIVE_ANSWER(get_daemon_count, int_result((int32_t)threads_count().daemons))

// clang-format off
NATIVES(vm, "sun/management/VMManagementImpl",
        {"isThreadContentionMonitoringEnabled", NULL, .function = is_contention_timed},
        {"isThreadCpuTimeEnabled", NULL, .function = is_cpu_time_enabled},
        {"isThreadAllocatedMemoryEnabled", NULL, .function = is_allocation_count_enabled},
        {"getTotalThreadCount", NULL, .function = get_started_count},
        {"getLiveThreadCount", NULL, .function = get_live_count},
        {"getPeakThreadCount", NULL, .function = get_peak_count},
        {"getDaemonThreadCount", NULL, .function = get_daemon_count});
// clang-format on
