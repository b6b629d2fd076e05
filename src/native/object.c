// java.lang.Object.
#include "interp/body.h"
#include "native/native.h"
#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/jdk/jdk.h"
#include "runtime/threads/monitor.h"

#include <string.h>

static bool try_get_class(UNUSED Thread *thread, Slot *args)
{
    args[0].ref = object_class(args[0].ref)->mirror;
    return true;
}

static Slot object_get_class(UNUSED Thread *thread, Slot *args)
{
    return ref_result(object_class(args[0].ref)->mirror);
}

static bool try_hash_code(Thread *thread, Slot *args)
{
    args[0].i = monitor_identity_hash(thread, args[0].ref);
    return true;
}

static Slot object_hash_code(Thread *thread, Slot *args)
{
    return int_result(monitor_identity_hash(thread, args[0].ref));
}

static bool try_construct(UNUSED Thread *thread, Slot *args)
{
    return !object_class(args[0].ref)->has_finalizer;
}

// JLS 12.6.1: an object becomes finalizable only here. So a subclass's finalizer cannot bring back an object
// whose construction was refused before it got this far.
static Slot construct(Thread *thread, Slot *args)
{
    if (object_class(args[0].ref)->has_finalizer &&
        !call_static(thread, JDK_REGISTER_FINALIZER, NULL, args[0].ref))
        return NO_RESULT;
    // The bytecode does nothing, so only a watcher would miss it.
    return native_running(thread)->body->watched ? native_decline(thread) : NO_RESULT;
}

static size_t size_of_clone(Ref object)
{
    const Class *class = object_class(object);
    if (class->component == NULL)
        return class->shape.size;
    return array_size(class->shape.element_shift, (uint32_t)array_length(object));
}

// The copy has a lock and an identity of its own.
static Ref copy_into(Object *copy, Ref original, size_t size)
{
    const Object *from = ref_address(original);
    copy->shape = from->shape;
    memcpy(copy + 1, from + 1, size - sizeof(Object));
    return ref_at(copy);
}

static bool is_cloneable(const Class *class)
{
    return class->component != NULL || class_is_assignable(class, jdk.cloneable_class);
}

static bool try_clone(Thread *thread, Slot *args)
{
    const Class *class = object_class(args[0].ref);
    if (class->has_finalizer || !is_cloneable(class))
        return false;
    size_t size = size_of_clone(args[0].ref);
    Object *copy = heap_try_allocate(&thread->buffer, size);
    if (copy != NULL)
        args[0].ref = copy_into(copy, args[0].ref, size);
    return copy != NULL;
}

static Slot object_clone(Thread *thread, Slot *args)
{
    Class *class = object_class(args[0].ref);
    if (!is_cloneable(class)) {
        SCRATCH_ARENA(scratch);
        throw_new(thread, "java/lang/CloneNotSupportedException", "%s", describe_class(&scratch, class));
        return NO_RESULT;
    }
    Ref copy = class->component != NULL ? array_new(thread, class, array_length(args[0].ref))
                                        : object_new(thread, class);
    if (copy == 0)
        return NO_RESULT;
    size_t size = size_of_clone(args[0].ref);
    copy_into(ref_address(copy), args[0].ref, size);
    if (class->shape.kind != SHAPE_PRIMITIVE_ARRAY)
        heap_write_barrier_range(ref_address(copy), size / sizeof(Ref));
    Handle kept = handle_new(thread, copy);
    if (class->has_finalizer)
        call_static(thread, JDK_REGISTER_FINALIZER, NULL, copy);
    return ref_result(*kept);
}

static Slot object_notify(Thread *thread, Slot *args)
{
    monitor_notify(thread, args[0].ref, false);
    return NO_RESULT;
}

static Slot object_notify_all(Thread *thread, Slot *args)
{
    monitor_notify(thread, args[0].ref, true);
    return NO_RESULT;
}

static Slot object_wait(Thread *thread, Slot *args)
{
    if (args[1].j < 0)
        throw_new(thread, "java/lang/IllegalArgumentException", "timeout value is negative");
    else
        monitor_wait(thread, args[0].ref, args[1].j);
    return NO_RESULT;
}

// clang-format off
NATIVES(object, "java/lang/Object",
        {"<init>", NULL, .required_override = construct, .intrinsic = try_construct},
        {"getClass", NULL, .function = object_get_class, .intrinsic = try_get_class},
        {"hashCode", NULL, .function = object_hash_code, .intrinsic = try_hash_code},
        {"clone", NULL, .function = object_clone, .intrinsic = try_clone},
        {"notify", NULL, .function = object_notify},
        {"notifyAll", NULL, .function = object_notify_all},
        {"wait", "(J)V", .function = object_wait},
        {"wait0", "(J)V", .function = object_wait});
// clang-format on
