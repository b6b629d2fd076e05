// Method.invoke and Constructor.newInstance. The JDK would generate a class or a chain of method handles for
// each member, which pays only under a compiler. Here the VM makes the call itself.
#include "classfile/descriptor.h"
#include "classfile/names.h"
#include "loader/initialize.h"
#include "loader/resolve.h"
#include "native/native.h"
#include "native/reflect/reflection.h"
#include "runtime/box.h"
#include "runtime/call.h"
#include "runtime/exception.h"
#include "runtime/jdk/jdk.h"
#include "runtime/lookup.h"

typedef enum { ARGUMENTS_FIT, ARGUMENTS_MISCOUNTED, ARGUMENT_IS_NULL, ARGUMENT_MISMATCHED } ArgumentFit;

static Ref parameter_types_of(Ref executable)
{
    bool is_method = object_class(executable) == jdk.method_class;
    return object_get_ref(executable,
                          is_method ? jdk.method_parameter_types : jdk.constructor_parameter_types);
}

// Unboxes and widens `arguments`, an Object[] or null, into `slots`. Moves nothing.
static ArgumentFit unpack_arguments(Ref executable, Ref arguments, Slot *slots)
{
    Ref types = parameter_types_of(executable);
    int32_t count = array_length(types);
    if (count != (arguments == 0 ? 0 : array_length(arguments)))
        return ARGUMENTS_MISCOUNTED;
    for (int32_t i = 0; i < count; i++) {
        const Class *type = class_of_mirror(ARRAY_ELEMENTS(Ref, types)[i]);
        Ref argument = ARRAY_ELEMENTS(Ref, arguments)[i];
        if (!type->primitive) {
            if (argument != 0 && !class_is_assignable(object_class(argument), type))
                return ARGUMENT_MISMATCHED;
            slots++->ref = argument;
            continue;
        }
        char held = unbox_value(argument, slots);
        if (held != type->primitive && (held == 0 || !widen_value(held, type->primitive, slots)))
            return argument == 0 ? ARGUMENT_IS_NULL : ARGUMENT_MISMATCHED;
        slots += kind_slots(type->primitive);
    }
    return ARGUMENTS_FIT;
}

// Calls the member on `*receiver`, which for a constructor is the new object, and boxes the result. Unless
// `*fit` is then ARGUMENTS_FIT, nothing has run and nothing is pending.
static Slot call(Thread *thread, Ref executable, const Ref *receiver, Ref arguments, ArgumentFit *fit)
{
    Method *method = reflection_method_of(executable);
    bool has_receiver = !(method->flags & ACC_STATIC);
    Slot slots[method->argument_slots + 1]; // no larger, so that recursion gets deep
    slots[0].ref = *receiver;
    *fit = unpack_arguments(executable, arguments, slots + has_receiver);
    if (*fit != ARGUMENTS_FIT)
        return NO_RESULT;
    if (method->name == jdk.constructor_name)
        return call_method(thread, method, slots, NULL) ? ref_result(*receiver) : NO_RESULT;
    if (has_receiver && (method = select_method(thread, object_class(*receiver), method)) == NULL)
        return NO_RESULT;
    Slot result;
    if (!call_method(thread, method, slots, &result))
        return NO_RESULT;
    const char *end = method->descriptor->text + method->descriptor->length;
    return end[-1] == ';' || end[-2] == '[' ? result : ref_result(box_value(thread, end[-1], result));
}

// JDK 17's accessors, and those that later ones fall back on, leave all checks and wrapping to the VM.
static Slot call_checked(Thread *thread, Ref executable, const Ref *receiver, Ref arguments)
{
    static const char *const complaints[] = {[ARGUMENTS_MISCOUNTED] = "wrong number of arguments",
                                             [ARGUMENT_MISMATCHED] = "argument type mismatch"};
    ArgumentFit fit;
    Slot result = call(thread, executable, receiver, arguments, &fit);
    if (fit != ARGUMENTS_FIT) {
        throw_new(thread, "java/lang/IllegalArgumentException", complaints[fit] ? "%s" : NULL,
                  complaints[fit]);
    } else if (thread->exception != 0) {
        Ref wrapper = call_new(thread, "java/lang/reflect/InvocationTargetException",
                               "(Ljava/lang/Throwable;)V", exception_take(thread));
        if (wrapper != 0)
            thread->exception = wrapper;
    }
    return result;
}

static Slot invoke(Thread *thread, Slot *args)
{
    const Method *method = reflection_method_of(args[0].ref);
    if (!class_is_initialized(method->class) && !class_initialize(thread, method->class))
        return NO_RESULT;
    if (!(method->flags & ACC_STATIC)) {
        if (args[1].ref == 0)
            return THROWN(throw_null_pointer(thread));
        if (!class_is_assignable(object_class(args[1].ref), method->class))
            return THROWN(throw_new(thread, "java/lang/IllegalArgumentException",
                                    "object is not an instance of declaring class"));
    }
    return call_checked(thread, args[0].ref, &args[1].ref, args[2].ref);
}

static Slot new_instance(Thread *thread, Slot *args)
{
    Handle object = handle_new(thread, reflection_allocate(thread, reflection_method_of(args[0].ref)->class));
    return *object == 0 ? NO_RESULT : call_checked(thread, args[0].ref, object, args[1].ref);
}

static bool never_inflate(Thread *thread UNUSED, Slot *args)
{
    args[0].i = INT32_MAX;
    return true;
}

static Slot inflation_threshold(Thread *thread UNUSED, Slot *args UNUSED)
{
    return int_result(INT32_MAX);
}

#define REFLECT "jdk/internal/reflect/"

NATIVES(method_17, REFLECT "NativeMethodAccessorImpl", {"invoke0", NULL, .function = invoke});
NATIVES(constructor_17, REFLECT "NativeConstructorAccessorImpl",
        {"newInstance0", NULL, .function = new_instance});
NATIVES(method_fallback, REFLECT "DirectMethodHandleAccessor$NativeAccessor",
        {"invoke0", NULL, .function = invoke});
NATIVES(constructor_fallback, REFLECT "DirectConstructorHandleAccessor$NativeAccessor",
        {"newInstance0", NULL, .function = new_instance});
NATIVES(factory_17, REFLECT "ReflectionFactory",
        {"inflationThreshold", "()I", .override = inflation_threshold, .intrinsic = never_inflate});

// From JDK 21 on, an accessor checks the call in Java and then runs its `target`, a method handle, in a
// hidden method. Ours have the reflection object there instead, and that one method is replaced. So messages
// and stack traces stay the JDK's. Its bytecode could not run such a target, so that override is required.

static Slot new_accessor(Thread *thread, const Slot *args, const char *class_name, const char *descriptor)
{
    const Method *method = reflection_method_of(args[0].ref);
    if (method->caller_sensitive || method_is_signature_polymorphic(method) || thread->mounted != 0)
        return native_decline(thread);
    if (!class_initialize(thread, method->class))
        return NO_RESULT;
    return ref_result(call_new(thread, class_name, descriptor, args[0].ref, args[0].ref, false));
}

static Slot new_method_accessor(Thread *thread, Slot *args)
{
    return new_accessor(thread, args, JDK_NEW_METHOD_ACCESSOR);
}

static Slot new_constructor_accessor(Thread *thread, Slot *args)
{
    return new_accessor(thread, args, JDK_NEW_CONSTRUCTOR_ACCESSOR);
}

// Throws what a method handle would, which the accessor turns into IllegalArgumentException.
static Slot call_as_handle(Thread *thread, Ref executable, const Ref *receiver, Ref arguments)
{
    ArgumentFit fit;
    Slot result = call(thread, executable, receiver, arguments, &fit);
    if (fit != ARGUMENTS_FIT)
        throw_new(thread,
                  fit == ARGUMENT_IS_NULL ? "java/lang/NullPointerException" : "java/lang/ClassCastException",
                  NULL);
    return result;
}

// A call from C would pin a virtual thread to its carrier. So an accessor that one uses gets the method
// handle that the JDK would have given it, if the JDK would use one. Gives the reflection object if the call
// is still ours to make, and otherwise null.
static Ref own_target(Thread *thread, const Ref *accessor, uint32_t field, const Class *own_class)
{
    Ref target = object_get_ref(*accessor, field);
    if (thread->mounted != 0 && object_class(target) == own_class &&
        !(reflection_method_of(target)->flags & ACC_NATIVE)) {
        Slot made;
        if (!(own_class == jdk.method_class
                  ? call_static(thread, JDK_MAKE_METHOD_ACCESSOR, &made, target, false)
                  : call_static(thread, JDK_MAKE_CONSTRUCTOR_ACCESSOR, &made, target)))
            return 0;
        if (object_class(made.ref) == object_class(*accessor))
            object_set_ref(*accessor, field, object_get_ref(made.ref, field));
    }
    target = object_get_ref(*accessor, field);
    return object_class(target) == own_class ? target : 0;
}

static Slot invoke_target(Thread *thread, Slot *args)
{
    Ref target = own_target(thread, &args[0].ref, jdk.direct_method_accessor_target, jdk.method_class);
    if (target == 0)
        return native_decline(thread);
    return call_as_handle(thread, target, &args[1].ref, args[2].ref);
}

static Slot construct_target(Thread *thread, Slot *args)
{
    Handle target =
        handle_new(thread, own_target(thread, &args[0].ref, jdk.direct_constructor_accessor_target,
                                      jdk.constructor_class));
    if (*target == 0)
        return native_decline(thread);
    Handle object = handle_new(thread, reflection_allocate(thread, reflection_method_of(*target)->class));
    return *object == 0 ? NO_RESULT : call_as_handle(thread, *target, object, args[1].ref);
}

NATIVES(factory, JDK_ACCESSOR_FACTORY, {"newMethodAccessor", NULL, .override = new_method_accessor},
        {"newConstructorAccessor", NULL, .override = new_constructor_accessor});
NATIVES(method, REFLECT "DirectMethodHandleAccessor",
        {"invokeImpl", "(Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/Object;",
         .required_override = invoke_target});
NATIVES(constructor, REFLECT "DirectConstructorHandleAccessor",
        {"invokeImpl", NULL, .required_override = construct_target});
