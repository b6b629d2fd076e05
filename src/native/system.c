// java.lang.System, Runtime and Shutdown.
#include "classfile/descriptor.h"
#include "native/native.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/threads/collection.h"
#include "runtime/threads/monitor.h"
#include "util/machine.h"

#include <string.h>
#include <time.h>

enum { NANOSECONDS_PER_SECOND = 1000000000, NANOSECONDS_PER_MILLISECOND = 1000000 };

static struct timespec time_of_day(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return now;
}

static bool current_time_millis(Thread *thread UNUSED, Slot *args)
{
    struct timespec now = time_of_day();
    args[0].j = (int64_t)now.tv_sec * 1000 + now.tv_nsec / NANOSECONDS_PER_MILLISECOND;
    return true;
}

static bool nano_time(Thread *thread UNUSED, Slot *args)
{
    args[0].j = monotonic_nanoseconds();
    return true;
}

// The time in nanoseconds since that second of the epoch; -1 if the two are too far apart.
static bool nano_time_adjustment(Thread *thread UNUSED, Slot *args)
{
    struct timespec now = time_of_day();
    int64_t seconds = now.tv_sec - args[0].j;
    bool is_near = seconds < INT64_C(1) << 32 && seconds > -(INT64_C(1) << 32);
    args[0].j = is_near ? seconds * NANOSECONDS_PER_SECOND + now.tv_nsec : -1;
    return true;
}

static bool identity_hash_code(Thread *thread, Slot *args)
{
    args[0].i = args[0].ref == 0 ? 0 : monitor_identity_hash(thread, args[0].ref);
    return true;
}

static const char *array_kind(const Class *class)
{
    return class->component->primitive ? class->component->name->text : "object array";
}

static bool check_copy_types(Thread *thread, const Class *from, const Class *to)
{
    const char *error = "java/lang/ArrayStoreException";
    SCRATCH_ARENA(scratch);
    if (from->component == NULL)
        return throw_new(thread, error, "arraycopy: source type %s is not an array",
                         describe_class(&scratch, from));
    if (to->component == NULL)
        return throw_new(thread, error, "arraycopy: destination type %s is not an array",
                         describe_class(&scratch, to));
    if (from->component->primitive != to->component->primitive)
        return throw_new(thread, error, "arraycopy: type mismatch: can not copy %s[] into %s[]",
                         array_kind(from), array_kind(to));
    return true;
}

static bool throw_copy_index(Thread *thread, const char *which, int64_t index, Ref array)
{
    return throw_new(thread, "java/lang/ArrayIndexOutOfBoundsException",
                     "arraycopy: %s index %lld out of bounds for %s[%d]", which, (long long)index,
                     array_kind(object_class(array)), array_length(array));
}

static bool check_copy_ranges(Thread *thread, Ref from, int64_t source, Ref to, int64_t target, int32_t count)
{
    if (source < 0)
        return throw_copy_index(thread, "source", source, from);
    if (target < 0)
        return throw_copy_index(thread, "destination", target, to);
    if (count < 0)
        return throw_new(thread, "java/lang/ArrayIndexOutOfBoundsException",
                         "arraycopy: length %d is negative", count);
    if (source + count > array_length(from))
        return throw_copy_index(thread, "last source", source + count, from);
    if (target + count > array_length(to))
        return throw_copy_index(thread, "last destination", target + count, to);
    return true;
}

static bool throw_element_mismatch(Thread *thread, const Class *from, const Class *to)
{
    SCRATCH_ARENA(scratch);
    const char *source = describe_class(&scratch, from);
    const char *target = describe_class(&scratch, to);
    if (!class_is_assignable(to, from))
        return throw_new(thread, "java/lang/ArrayStoreException",
                         "arraycopy: type mismatch: can not copy %s[] into %s[]", source, target);
    return throw_new(thread, "java/lang/ArrayStoreException",
                     "arraycopy: element type mismatch: can not cast one of the elements of %s[] to the type "
                     "of the destination array, %s",
                     source, target);
}

// The intrinsic takes the copies that need no test of each element, so this mostly sees errors.
static Slot array_copy(Thread *thread, Slot *args)
{
    Ref from = args[0].ref, to = args[2].ref;
    int32_t source = args[1].i, target = args[3].i, count = args[4].i;
    if (from == 0 || to == 0)
        return THROWN(throw_null_pointer(thread));
    if (!check_copy_types(thread, object_class(from), object_class(to)) ||
        !check_copy_ranges(thread, from, source, to, target, count))
        return NO_RESULT;
    const Class *from_type = object_class(from)->component, *to_type = object_class(to)->component;
    if (from_type == to_type) {
        size_t size = (size_t)1 << type_size_shift(to_type->primitive);
        char *start = ARRAY_ELEMENTS(char, to) + size * (size_t)target;
        memmove(start, ARRAY_ELEMENTS(char, from) + size * (size_t)source, size * (size_t)count);
        if (!to_type->primitive && count != 0)
            heap_write_barrier_range((const Ref *)start, (size_t)count);
        return NO_RESULT;
    }
    const Class *accepted = NULL;
    for (int32_t i = 0; i < count; i++) {
        Ref element = ARRAY_ELEMENTS(Ref, from)[source + i];
        if (element != 0 && object_class(element) != accepted) {
            accepted = object_class(element);
            if (!class_is_assignable(accepted, to_type))
                return THROWN(throw_element_mismatch(thread, from_type, to_type));
        }
        array_set_ref(to, target + i, element);
    }
    return NO_RESULT;
}

// clang-format off
NATIVES(system, "java/lang/System",
        {"registerNatives", NULL, .function = native_nothing},
        {"currentTimeMillis", NULL, ONLY_INTRINSIC(current_time_millis)},
        {"nanoTime", NULL, ONLY_INTRINSIC(nano_time)},
        {"identityHashCode", NULL, ONLY_INTRINSIC(identity_hash_code)},
        {"arraycopy", NULL, .function = array_copy});
// clang-format on

NATIVES(vm, "jdk/internal/misc/VM", {"getNanoTimeAdjustment", NULL, ONLY_INTRINSIC(nano_time_adjustment)});

Slot native_available_processors(Thread *thread UNUSED, Slot *args UNUSED)
{
    return int_result(native_options.processors > 0 ? native_options.processors : machine_processor_share());
}

static Slot free_memory(Thread *thread UNUSED, Slot *args UNUSED)
{
    HeapUsage usage = heap_usage();
    return long_result(usage.committed > usage.used ? (int64_t)(usage.committed - usage.used) : 0);
}

static Slot total_memory(Thread *thread UNUSED, Slot *args UNUSED)
{
    return long_result((int64_t)heap_usage().committed);
}

static Slot max_memory(Thread *thread UNUSED, Slot *args UNUSED)
{
    return long_result((int64_t)heap_usage().limit);
}

static Slot collect(Thread *thread, Slot *args UNUSED)
{
    if (!collection_options.ignores_requests)
        thread_collect(thread);
    return NO_RESULT;
}

// clang-format off
NATIVES(runtime, "java/lang/Runtime",
        {"availableProcessors", NULL, .function = native_available_processors},
        {"freeMemory", NULL, .function = free_memory},
        {"totalMemory", NULL, .function = total_memory},
        {"maxMemory", NULL, .function = max_memory},
        {"gc", NULL, .function = collect});
// clang-format on

static Slot halt(Thread *thread UNUSED, Slot *args)
{
    native_options.halt(args[0].i);
    return NO_RESULT;
}

NATIVES(shutdown, "java/lang/Shutdown", {"beforeHalt", NULL, .function = native_nothing},
        {"halt0", NULL, .function = halt});
