// jdk.internal.misc.Unsafe: layout, classes and parking. Its memory accesses are in unsafe_memory.c.
#include "loader/initialize.h"
#include "loader/loader.h"
#include "native/native.h"
#include "native/reflect/reflection.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/java_string.h"
#include "runtime/jdk/jdk.h"
#include "runtime/threads/park.h"
#include "runtime/threads/thread_list.h"

#include <stdlib.h>
#include <time.h>

static const Field *field_argument(Thread *thread, Ref reflected, bool is_static)
{
    const Field *field = reflection_field_of(reflected);
    if (((field->flags & ACC_STATIC) != 0) == is_static)
        return field;
    throw_new(thread, "java/lang/IllegalArgumentException", NULL);
    return NULL;
}

static Slot object_field_offset(Thread *thread, Slot *args)
{
    const Field *field = field_argument(thread, args[1].ref, false);
    return field != NULL ? long_result(field->offset) : NO_RESULT;
}

static Slot static_field_offset(Thread *thread, Slot *args)
{
    const Field *field = field_argument(thread, args[1].ref, true);
    return field != NULL ? long_result(field->offset) : NO_RESULT;
}

static Slot static_field_base(Thread *thread, Slot *args)
{
    const Field *field = field_argument(thread, args[1].ref, true);
    return field != NULL ? ref_result(field->class->mirror) : NO_RESULT;
}

static Slot named_field_offset(Thread *thread, Slot *args)
{
    const Class *class = class_of_mirror(args[1].ref);
    SCRATCH_ARENA(scratch);
    Symbol name = string_to_symbol(&scratch, args[2].ref);
    for (size_t i = 0; i < class->field_count; i++) {
        if (class->fields[i].name == name)
            return long_result(class->fields[i].offset);
    }
    throw_new(thread, "java/lang/InternalError", "%s", name->text);
    return NO_RESULT;
}

static const Class *array_argument(Thread *thread, Ref mirror)
{
    const Class *class = class_of_mirror(mirror);
    if (class->component != NULL)
        return class;
    throw_new(thread, "java/lang/IllegalArgumentException", "not an array class");
    return NULL;
}

static Slot array_base_offset(Thread *thread, Slot *args)
{
    return array_argument(thread, args[1].ref) != NULL ? int_result(sizeof(Array)) : NO_RESULT;
}

static Slot array_index_scale(Thread *thread, Slot *args)
{
    const Class *class = array_argument(thread, args[1].ref);
    return class != NULL ? int_result(1 << class->shape.element_shift) : NO_RESULT;
}

static Slot allocate_instance(Thread *thread, Slot *args)
{
    if (args[1].ref == 0)
        return int_result(throw_null_pointer(thread));
    Class *class = class_of_mirror(args[1].ref);
    if (class->file == NULL || (class->flags & (ACC_ABSTRACT | ACC_INTERFACE)) != 0 ||
        class == jdk.class_class) {
        SCRATCH_ARENA(scratch);
        throw_new(thread,
                  class == jdk.class_class ? "java/lang/IllegalAccessException"
                                           : "java/lang/InstantiationException",
                  "%s", describe_class(&scratch, class));
        return NO_RESULT;
    }
    bool ready = class_is_initialized(class) || class_initialize(thread, class);
    return ready ? ref_result(object_new(thread, class)) : NO_RESULT;
}

static Slot should_be_initialized(UNUSED Thread *thread, Slot *args)
{
    const Class *class = class_of_mirror(args[1].ref);
    return int_result(class->file != NULL && !class_is_initialized(class));
}

static Slot ensure_initialized(Thread *thread, Slot *args)
{
    if (should_be_initialized(thread, args).i)
        class_initialize(thread, class_of_mirror(args[1].ref));
    return NO_RESULT;
}

static Slot throw_exception(Thread *thread, Slot *args)
{
    if (args[1].ref == 0)
        throw_null_pointer(thread);
    else
        thread->exception = args[1].ref;
    return NO_RESULT;
}

// An absolute time is in milliseconds since 1970, and a relative one in nanoseconds with 0 for no limit.
static int64_t park_deadline(bool absolute, int64_t time)
{
    if (!absolute)
        return time == 0 ? NO_DEADLINE : deadline_after(time < 0 ? 0 : time, 1);
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    int64_t milliseconds = (int64_t)now.tv_sec * 1000 + now.tv_nsec / NANOSECONDS_PER_MILLISECOND;
    return deadline_after(time > milliseconds ? time - milliseconds : 0, NANOSECONDS_PER_MILLISECOND);
}

static Slot park(Thread *thread, Slot *args)
{
    thread_park(thread, park_deadline(args[1].i != 0, args[2].j));
    return NO_RESULT;
}

static Slot unpark(UNUSED Thread *thread, Slot *args)
{
    bool is_thread = args[1].ref != 0 && class_is_subclass(object_class(args[1].ref), jdk.thread_class);
    Thread *target = is_thread ? thread_of_object(args[1].ref) : NULL;
    if (target != NULL)
        thread_unpark(target);
    return NO_RESULT;
}

static Slot load_average(UNUSED Thread *thread, Slot *args)
{
    return int_result(getloadavg(ARRAY_ELEMENTS(double, args[1].ref), args[2].i));
}

static Slot get_uncompressed_object(Thread *thread UNUSED, Slot *args)
{
    const void *address = *(const void **)args[1].j;
    return ref_result(address != NULL ? ref_at(address) : 0);
}

// clang-format off
NATIVES(unsafe, "jdk/internal/misc/Unsafe",
        {"registerNatives", NULL, .function = native_nothing},
        {"objectFieldOffset0", NULL, .function = object_field_offset},
        {"objectFieldOffset1", NULL, .function = named_field_offset},
        {"staticFieldOffset0", NULL, .function = static_field_offset},
        {"staticFieldBase0", NULL, .function = static_field_base},
        {"arrayBaseOffset0", NULL, .function = array_base_offset},
        {"arrayIndexScale0", NULL, .function = array_index_scale},
        {"allocateInstance", NULL, .function = allocate_instance},
        {"shouldBeInitialized0", NULL, .function = should_be_initialized},
        {"ensureClassInitialized0", NULL, .function = ensure_initialized},
        {"throwException", NULL, .function = throw_exception},
        {"park", NULL, .function = park},
        {"unpark", NULL, .function = unpark},
        {"getLoadAverage0", NULL, .function = load_average},
        {"getUncompressedObject", NULL, .function = get_uncompressed_object},
        {"writeback0", NULL, .function = native_unsupported},
        {"writebackPreSync0", NULL, .function = native_unsupported},
        {"writebackPostSync0", NULL, .function = native_unsupported});
// clang-format on
