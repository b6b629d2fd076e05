// The beans of java.lang.management for the runtime, classes and memory, and what they need of
// jdk.management.
#include "loader/loader.h"
#include "native/management/management.h"
#include "native/native.h"
#include "runtime/call.h"
#include "runtime/exception.h"
#include "runtime/frame.h"
#include "runtime/java_string.h"
#include "runtime/jdk/jdk.h"
#include "runtime/second_tier.h"
#include "runtime/threads/park.h"
#include "util/memory/arena_space.h"

#include <sys/time.h>
#include <unistd.h>

#define MANAGEMENT "sun/management/"

static int64_t uptime(void)
{
    return (monotonic_nanoseconds() - native_start_time) / NANOSECONDS_PER_MILLISECOND;
}

static int64_t start_time(void)
{
    static int64_t start;
    struct timeval now;
    if (start == 0 && gettimeofday(&now, NULL) == 0)
        start = (int64_t)now.tv_sec * 1000 + now.tv_usec / 1000 - uptime();
    return start;
}

NATIVE_ANSWER(get_version, ref_result(string_from_text(thread, "4.0")))
NATIVE_ANSWER(get_process_id, int_result(getpid()))
NATIVE_ANSWER(get_uptime, long_result(uptime()))
NATIVE_ANSWER(get_start_time, long_result(start_time()))
NATIVE_ANSWER(get_loaded_count, long_result((int64_t)loader_loaded_count()))
NATIVE_ANSWER(get_unloaded_count, long_result((int64_t)loader_unloaded_count()))
NATIVE_ANSWER(get_verbose_class, int_result(loader_options.report_class != NULL))
NATIVE_ANSWER(get_verbose_gc, int_result(heap_is_verbose()))

// With no name there is no CompilationMXBean.
NATIVE_ANSWER(get_compiler_name, second_tier.call != NULL
                                     ? ref_result(string_from_text(thread, "minijvm optimiser"))
                                     : NO_RESULT)

static Slot declare_support(Thread *thread, Slot *args UNUSED)
{
    const uint32_t supported[] = {jdk.management_own_cpu_time, jdk.management_other_cpu_time,
                                  jdk.management_monitors,     jdk.management_synchronizers,
                                  jdk.management_allocation,   jdk.management_contention};
    const Class *class = native_running(thread)->class;
    for (size_t i = 0; i < COUNT_OF(supported); i++)
        OBJECT_FIELD(bool, class->mirror, supported[i]) = true;
    return NO_RESULT;
}

// clang-format off
NATIVES(vm, MANAGEMENT "VMManagementImpl",
        {"getVersion0", NULL, .function = get_version},
        {"initOptionalSupportFields", NULL, .function = declare_support},
        {"getCompilerName", NULL, .required_override = get_compiler_name},
        {"getProcessId", NULL, .function = get_process_id},
        {"getVmArguments0", NULL, .function = native_vm_arguments},
        {"getStartupTime", NULL, .function = get_start_time},
        {"getUptime0", NULL, .function = get_uptime},
        {"getAvailableProcessors", NULL, .function = native_available_processors},
        {"getTotalClassCount", NULL, .function = get_loaded_count},
        {"getUnloadedClassCount", NULL, .function = get_unloaded_count},
        {"getVerboseClass", NULL, .function = get_verbose_class},
        {"getVerboseGC", NULL, .function = get_verbose_gc});
// clang-format on

static Slot set_verbose_class(Thread *thread UNUSED, Slot *args)
{
    loader_options.report_class = args[0].i ? native_options.report_class : NULL;
    return NO_RESULT;
}

NATIVES(class_loading, MANAGEMENT "ClassLoadingImpl",
        {"setVerboseClass", NULL, .function = set_verbose_class});

// A java.lang.management.MemoryUsage. A limit of -1 stands for none.
static Slot new_usage(Thread *thread, size_t used, size_t committed, int64_t limit)
{
    return ref_result(call_new(thread, "java/lang/management/MemoryUsage", "(JJJJ)V", INT64_C(-1),
                               (int64_t)used, (int64_t)(committed > used ? committed : used), limit));
}

Ref management_heap_usage(Thread *thread, size_t used)
{
    HeapUsage usage = heap_usage();
    return new_usage(thread, used < usage.limit ? used : usage.limit, usage.committed, (int64_t)usage.limit)
        .ref;
}

Ref management_metadata_usage(Thread *thread)
{
    return new_usage(thread, arena_space_used(), 0, -1).ref;
}

// The metadata's space never shrinks, so its peak is its size.
static Slot pool_usage(Thread *thread, bool is_heap, size_t heap_used)
{
    return ref_result(is_heap ? management_heap_usage(thread, heap_used) : management_metadata_usage(thread));
}

static bool is_heap(Ref pool)
{
    return OBJECT_FIELD(bool, pool, jdk.memory_pool_is_heap);
}

NATIVE_ANSWER(get_memory_usage, pool_usage(thread, args[1].i, heap_usage().used))
NATIVE_ANSWER(get_usage, pool_usage(thread, is_heap(args[0].ref), heap_usage().used))
NATIVE_ANSWER(get_peak_usage, pool_usage(thread, is_heap(args[0].ref), heap_usage().peak))
NATIVE_ANSWER(get_collection_usage,
              is_heap(args[0].ref) ? pool_usage(thread, true, heap_usage().used_after_collection) : NO_RESULT)

static Slot set_verbose_gc(Thread *thread UNUSED, Slot *args)
{
    heap_set_verbose(args[1].i);
    return NO_RESULT;
}

static Handle new_beans(Thread *thread, const char *interface, int32_t count)
{
    Class *class = call_class(thread, interface);
    return handle_new(thread, class == NULL ? 0 : array_new(thread, class_array_of(class), count));
}

// The heap is one pool, and the metadata another. A threshold begins at 0, for none, or is -1 if there can be
// none.
static Slot make_pools(Thread *thread, Slot *args UNUSED)
{
    static const char *const names[] = {"Heap", "Class metadata"};
    Handle pools = new_beans(thread, "java/lang/management/MemoryPoolMXBean", COUNT_OF(names));
    for (int i = 0; i < (int)COUNT_OF(names) && thread->exception == 0; i++) {
        Ref name = string_from_text(thread, names[i]);
        Ref pool =
            name != 0 ? call_new(thread, JDK_NEW_MEMORY_POOL, name, i == 0, INT64_C(0), (int64_t)-i) : 0;
        array_set_ref(*pools, i, pool);
    }
    return ref_result(*pools);
}

static const char *const collector_names[] = {"Minor", "Full"};

static Slot make_collectors(Thread *thread, Slot *args UNUSED)
{
    bool is_extended = loader_find_bootstrap(thread, symbol_of(JDK_EXTENDED_COLLECTOR)) != NULL;
    Handle collectors =
        new_beans(thread, "java/lang/management/MemoryManagerMXBean", COUNT_OF(collector_names));
    for (size_t i = 0; i < COUNT_OF(collector_names) && thread->exception == 0; i++) {
        Ref name = string_from_text(thread, collector_names[i]);
        Ref collector = name == 0     ? 0
                        : is_extended ? call_new(thread, JDK_NEW_EXTENDED_COLLECTOR, name)
                                      : call_new(thread, JDK_NEW_COLLECTOR, name);
        array_set_ref(*collectors, (int32_t)i, collector);
    }
    return ref_result(*collectors);
}

// clang-format off
NATIVES(memory, MANAGEMENT "MemoryImpl",
        {"getMemoryPools0", NULL, .function = make_pools},
        {"getMemoryManagers0", NULL, .function = make_collectors},
        {"getMemoryUsage0", NULL, .function = get_memory_usage},
        {"setVerboseGC", NULL, .function = set_verbose_gc});
// clang-format on

// Both collectors report on both pools, so each bean's partners are all that MemoryImpl remembers.
static Slot get_pools(Thread *thread, Slot *args UNUSED)
{
    Slot pools = NO_RESULT;
    call_static(thread, JDK_MEMORY_POOLS, &pools);
    return pools;
}

static Slot get_collectors(Thread *thread, Slot *args UNUSED)
{
    Slot collectors = NO_RESULT;
    call_static(thread, JDK_MEMORY_MANAGERS, &collectors);
    return collectors;
}

static Slot reset_peak_usage(Thread *thread UNUSED, Slot *args)
{
    if (is_heap(args[0].ref))
        heap_reset_peak();
    return NO_RESULT;
}

// clang-format off
NATIVES(pool, MANAGEMENT "MemoryPoolImpl",
        {"getUsage0", NULL, .function = get_usage},
        {"getPeakUsage0", NULL, .function = get_peak_usage},
        {"getCollectionUsage0", NULL, .function = get_collection_usage},
        {"resetPeakUsage0", NULL, .function = reset_peak_usage},
        {"getMemoryManagers0", NULL, .function = get_collectors});
// clang-format on

NATIVES(manager, MANAGEMENT "MemoryManagerImpl", {"getMemoryPools0", NULL, .function = get_pools});

bool management_is_full(Ref collector)
{
    Ref name = object_get_ref(collector, jdk.memory_manager_name);
    return string_to_symbol(&permanent_arena, name) == symbol_of(collector_names[1]);
}

static Slot get_collection_count(Thread *thread UNUSED, Slot *args)
{
    HeapUsage usage = heap_usage();
    return long_result((int64_t)(management_is_full(args[0].ref) ? usage.full_count : usage.minor_count));
}

static Slot get_collection_time(Thread *thread UNUSED, Slot *args)
{
    HeapUsage usage = heap_usage();
    uint64_t nanoseconds = management_is_full(args[0].ref) ? usage.full_nanoseconds : usage.minor_nanoseconds;
    return long_result((int64_t)(nanoseconds / NANOSECONDS_PER_MILLISECOND));
}

NATIVES(collector, MANAGEMENT "GarbageCollectorImpl",
        {"getCollectionCount", NULL, .function = get_collection_count},
        {"getCollectionTime", NULL, .function = get_collection_time});

// The agents' properties begin empty.
NATIVE_ANSWER(same_properties, args[0])

NATIVES(support, "jdk/internal/vm/VMSupport", {"initAgentProperties", NULL, .function = same_properties});
