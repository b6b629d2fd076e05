// What the memory beans tell their listeners: each collection, and the crossing of a threshold. A thread of
// its own, started for the first listener, sends the notifications, since a collection can run no Java code.
#include "heap/global_handle.h"
#include "native/management/management.h"
#include "native/native.h"
#include "runtime/call.h"
#include "runtime/exception.h"
#include "runtime/java_string.h"
#include "runtime/jdk/jdk.h"
#include "runtime/threads/collection.h"
#include "runtime/threads/park.h"
#include "runtime/threads/thread_list.h"

#include <pthread.h>

// Allocation does not look at the threshold on the heap's use, so it is polled.
enum { POLL_MILLISECONDS = 50 };

typedef struct {
    GlobalHandle object; // the JDK's Sensor, which counts and notifies; NULL until there is a threshold
    int64_t threshold;   // 0 for none
    bool is_on;
} Sensor;

static Sensor usage_sensor, collection_sensor;
static GlobalHandle listening_collectors[2];                 // the beans, by whether they are the full one
static _Thread_local const CollectionRecord *record_in_hand; // of which the notifier is telling

static int64_t milliseconds_since_start(int64_t time)
{
    return (time - native_start_time) / NANOSECONDS_PER_MILLISECOND;
}

static bool fill_usage(Thread *thread, const Ref *array, size_t used)
{
    Ref usage = management_heap_usage(thread, used);
    array_set_ref(*array, 0, usage);
    return usage != 0;
}

// (GcInfoBuilder, the collector's bean, int, Object[] extras, char[], MemoryUsage[] before, MemoryUsage[]
// after)
static Slot get_last_collection(Thread *thread, Slot *args)
{
    CollectionRecord record =
        record_in_hand != NULL ? *record_in_hand : heap_last_collection(management_is_full(args[1].ref));
    if (record.number == 0 || !fill_usage(thread, &args[5].ref, record.used_before) ||
        !fill_usage(thread, &args[6].ref, record.used_after))
        return NO_RESULT;
    return ref_result(call_new(thread, JDK_NEW_COLLECTION_INFO, args[0].ref, (int64_t)record.number,
                               milliseconds_since_start(record.start), milliseconds_since_start(record.end),
                               args[5].ref, args[6].ref, args[3].ref));
}

static void announce_collection(Thread *thread, const CollectionRecord *record)
{
    HANDLE_SCOPE(thread);
    const Ref *collector = listening_collectors[record->is_full];
    Slot info;
    if (collector == NULL)
        return;
    record_in_hand = record;
    bool has_info = call_instance(thread, JDK_EXTENDED_COLLECTOR, "getLastGcInfo",
                                  "()Lcom/sun/management/GcInfo;", &info, *collector);
    record_in_hand = NULL;
    if (!has_info)
        return;
    Handle kept = handle_new(thread, info.ref);
    Handle action =
        handle_new(thread, string_from_text(thread, record->is_full ? "end of major GC" : "end of minor GC"));
    Ref cause = *action != 0
                    ? string_from_text(thread, record->was_asked_for ? "System.gc()" : "Allocation Failure")
                    : 0;
    if (cause != 0)
        call_instance(thread, JDK_ANNOUNCE_COLLECTION, NULL, *collector,
                      milliseconds_since_start(record->end),
                      object_get_ref(*collector, jdk.memory_manager_name), *action, cause, *kept);
}

// The threshold on use notifies when it is crossed, and the other after each full collection that ends above
// it.
static void check_sensor(Thread *thread, Sensor *sensor, size_t used)
{
    bool was_on = sensor->is_on;
    sensor->is_on = sensor->threshold != 0 && (int64_t)used >= sensor->threshold;
    if (sensor->is_on && (!was_on || sensor == &collection_sensor)) {
        Ref usage = management_heap_usage(thread, used);
        if (usage != 0)
            call_instance(thread, JDK_TRIGGER_SENSOR, NULL, *sensor->object, 1, usage);
    } else if (was_on && !sensor->is_on) {
        call_instance(thread, JDK_CLEAR_SENSOR, NULL, *sensor->object);
    }
    thread->exception = 0; // there is nobody to tell
}

static void *run_notifier(void *first_unseen)
{
    Thread *thread = thread_attach_system("Notification Thread");
    __atomic_store_n(&collection_listener, thread, __ATOMIC_SEQ_CST);
    for (uint64_t next = (uintptr_t)first_unseen; thread != NULL;) {
        for (CollectionRecord record; heap_next_collection(&next, &record);) {
            announce_collection(thread, &record);
            thread->exception = 0;
            check_sensor(thread, &usage_sensor, record.used_before);
            check_sensor(thread, &usage_sensor, record.used_after);
            if (record.is_full)
                check_sensor(thread, &collection_sensor, record.used_after);
        }
        check_sensor(thread, &usage_sensor, heap_usage().used);
        if (next == heap_collection_count()) // a listener's own waiting may have used up a wake-up
            thread_block(thread, usage_sensor.threshold != 0
                                     ? deadline_after(POLL_MILLISECONDS, NANOSECONDS_PER_MILLISECOND)
                                     : NO_DEADLINE);
    }
    return NULL;
}

static Slot wake_notifier(Thread *thread)
{
    static bool is_started;
    pthread_t notifier = 0;
    Thread *running = __atomic_load_n(&collection_listener, __ATOMIC_SEQ_CST);
    if (running != NULL)
        thread_wake(running);
    else if (!__atomic_exchange_n(&is_started, true, __ATOMIC_SEQ_CST) &&
             pthread_create(&notifier, NULL, run_notifier, (void *)(uintptr_t)heap_collection_count()) != 0)
        throw_out_of_memory(thread, "unable to create the thread that notifies listeners");
    return NO_RESULT;
}

// The bean itself ignores a notification for which it has no listener.
static Slot enable_notifications(Thread *thread, Slot *args)
{
    GlobalHandle *collector = &listening_collectors[management_is_full(args[0].ref)];
    if (*collector == NULL)
        *collector = global_handle_new(args[0].ref);
    return wake_notifier(thread);
}

#define DEFINE_SENSOR_SETTERS(sensor)                                                                        \
    static Slot set_##sensor(Thread *thread UNUSED, Slot *args)                                              \
    {                                                                                                        \
        (sensor).object = global_handle_new(args[1].ref);                                                    \
        return NO_RESULT;                                                                                    \
    }                                                                                                        \
    static Slot set_threshold_of_##sensor(Thread *thread, Slot *args)                                        \
    {                                                                                                        \
        __atomic_store_n(&(sensor).threshold, args[3].j, __ATOMIC_SEQ_CST);                                  \
        return wake_notifier(thread);                                                                        \
    }

DEFINE_SENSOR_SETTERS(usage_sensor)
DEFINE_SENSOR_SETTERS(collection_sensor)

NATIVES(pool, "sun/management/MemoryPoolImpl", {"setPoolUsageSensor", NULL, .function = set_usage_sensor},
        {"setPoolCollectionSensor", NULL, .function = set_collection_sensor},
        {"setUsageThreshold0", NULL, .function = set_threshold_of_usage_sensor},
        {"setCollectionThreshold0", NULL, .function = set_threshold_of_collection_sensor});
NATIVES(collector, JDK_EXTENDED_COLLECTOR,
        {"setNotificationEnabled", NULL, .function = enable_notifications});
NATIVES(record, "com/sun/management/internal/GcInfoBuilder",
        {"getNumGcExtAttributes", NULL, .function = native_nothing},
        {"fillGcAttributeInfo", NULL, .function = native_nothing},
        {"getLastGcInfo0", NULL, .function = get_last_collection});
