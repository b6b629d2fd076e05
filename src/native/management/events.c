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
#include "util/memory/arena_space.h"

#include <pthread.h>

// Allocation does not look at the thresholds on use, so they are polled.
enum { POLL_MILLISECONDS = 50 };

typedef struct {
    GlobalHandle object; // the JDK's Sensor, which counts and notifies; NULL until there is a threshold
    int64_t threshold;   // 0 for none
    bool is_on;
} Sensor;

static Sensor usage_sensor, metadata_sensor, collection_sensor;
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
    usage = usage != 0 ? management_metadata_usage(thread) : 0;
    array_set_ref(*array, 1, usage);
    return usage != 0;
}

// A record has one figure beyond the standard ones, as HotSpot's have: (GcInfoBuilder, the bean, int,
// String[] names, char[] types, String[] descriptions).
static Slot describe_extras(Thread *thread, Slot *args)
{
    Ref name = string_from_text(thread, "GcThreadCount");
    array_set_ref(args[3].ref, 0, name);
    ARRAY_ELEMENTS(uint16_t, args[4].ref)[0] = 'I';
    array_set_ref(args[5].ref, 0, name);
    return NO_RESULT;
}

NATIVE_ANSWER(count_extras, int_result(1))

// (GcInfoBuilder, the collector's bean, int, Object[] extras, char[], MemoryUsage[] before, MemoryUsage[]
// after)
static Slot get_last_collection(Thread *thread, Slot *args)
{
    CollectionRecord record =
        record_in_hand != NULL ? *record_in_hand : heap_last_collection(management_is_full(args[1].ref));
    Slot one;
    if (record.number == 0 || !fill_usage(thread, &args[5].ref, record.used_before) ||
        !fill_usage(thread, &args[6].ref, record.used_after) ||
        !call_static(thread, "java/lang/Integer", "valueOf", "(I)Ljava/lang/Integer;", &one, 1))
        return NO_RESULT;
    array_set_ref(args[3].ref, 0, one.ref);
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

// A threshold on use notifies when it is crossed, and the other after each full collection that ends above
// it.
static void check_sensor(Thread *thread, Sensor *sensor, size_t used)
{
    bool was_on = sensor->is_on;
    sensor->is_on = sensor->threshold != 0 && (int64_t)used >= sensor->threshold;
    if (sensor->is_on && (!was_on || sensor == &collection_sensor)) {
        Ref usage = sensor == &metadata_sensor ? management_metadata_usage(thread)
                                               : management_heap_usage(thread, used);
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
    if (thread == NULL)
        return NULL;
    __atomic_store_n(&collection_listener, thread, __ATOMIC_SEQ_CST);
    for (uint64_t next = (uintptr_t)first_unseen;;) {
        for (CollectionRecord record; heap_next_collection(&next, &record);) {
            announce_collection(thread, &record);
            thread->exception = 0;
            check_sensor(thread, &usage_sensor, record.used_before);
            check_sensor(thread, &usage_sensor, record.used_after);
            if (record.is_full)
                check_sensor(thread, &collection_sensor, record.used_after);
        }
        check_sensor(thread, &usage_sensor, heap_usage().used);
        check_sensor(thread, &metadata_sensor, arena_space_used());
        if (next == heap_collection_count()) // a listener's own waiting may have used up a wake-up
            thread_block(thread, (usage_sensor.threshold | metadata_sensor.threshold) != 0
                                     ? deadline_after(POLL_MILLISECONDS, NANOSECONDS_PER_MILLISECOND)
                                     : NO_DEADLINE);
    }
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

static Sensor *usage_sensor_of(Ref pool)
{
    return OBJECT_FIELD(bool, pool, jdk.memory_pool_is_heap) ? &usage_sensor : &metadata_sensor;
}

static Slot set_sensor(Sensor *sensor, const Slot *args)
{
    sensor->object = global_handle_new(args[1].ref);
    return NO_RESULT;
}

// The pool, the old threshold and the new one.
static Slot set_threshold(Thread *thread, Sensor *sensor, const Slot *args)
{
    __atomic_store_n(&sensor->threshold, args[3].j, __ATOMIC_SEQ_CST);
    return wake_notifier(thread);
}

NATIVE_ANSWER(set_usage_sensor, set_sensor(usage_sensor_of(args[0].ref), args))
NATIVE_ANSWER(set_collection_sensor, set_sensor(&collection_sensor, args))
NATIVE_ANSWER(set_usage_threshold, set_threshold(thread, usage_sensor_of(args[0].ref), args))
NATIVE_ANSWER(set_collection_threshold, set_threshold(thread, &collection_sensor, args))

NATIVES(pool, "sun/management/MemoryPoolImpl", {"setPoolUsageSensor", NULL, .function = set_usage_sensor},
        {"setPoolCollectionSensor", NULL, .function = set_collection_sensor},
        {"setUsageThreshold0", NULL, .function = set_usage_threshold},
        {"setCollectionThreshold0", NULL, .function = set_collection_threshold});
NATIVES(collector, JDK_EXTENDED_COLLECTOR,
        {"setNotificationEnabled", NULL, .function = enable_notifications});
NATIVES(record, "com/sun/management/internal/GcInfoBuilder",
        {"getNumGcExtAttributes", NULL, .function = count_extras},
        {"fillGcAttributeInfo", NULL, .function = describe_extras},
        {"getLastGcInfo0", NULL, .function = get_last_collection});
