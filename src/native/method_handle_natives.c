// java.lang.invoke.MethodHandleNatives.
#include "native/native.h"

#include "loader/invoke/member_name.h"
#include "native/reflect/reflection.h"
#include "runtime/box.h"
#include "runtime/exception.h"
#include "runtime/java_string.h"
#include "runtime/lookup.h"

static bool names_field(Ref member_name)
{
    return OBJECT_FIELD(int32_t, member_name, jdk.member_name_flags) & MEMBER_IS_FIELD;
}

static const Field *field_of(Ref member_name)
{
    return widen(OBJECT_FIELD(Narrow, member_name, jdk.member_name_target));
}

static Slot init(UNUSED Thread *thread, Slot *args)
{
    if (object_class(args[1].ref) == jdk.field_class) {
        member_name_set_field(args[0].ref, reflection_field_of(args[1].ref), false);
    } else {
        // Left unresolved, a signature-polymorphic method is the JDK's to deal with.
        Method *method = reflection_method_of(args[1].ref);
        if (!method_is_signature_polymorphic(method))
            member_name_set_method(args[0].ref, method);
    }
    return NO_RESULT;
}

static bool fill_in(Thread *thread, Handle member_name, uint32_t offset, Symbol text)
{
    if (object_get_ref(*member_name, offset) != 0)
        return true;
    Ref string = string_intern_symbol(thread, text);
    object_set_ref(*member_name, offset, string);
    return string != 0;
}

// The JDK turns a descriptor into a type when it needs one.
static Slot expand(Thread *thread, Slot *args)
{
    Handle self = &args[0].ref;
    const Method *method = member_name_method(*self);
    const Field *field = names_field(*self) ? field_of(*self) : NULL;
    if (method == NULL) {
        throw_new(thread, "java/lang/InternalError", "nothing to expand");
        return NO_RESULT;
    }
    if (object_get_ref(*self, jdk.member_name_owner) == 0)
        object_set_ref(*self, jdk.member_name_owner, (field != NULL ? field->class : method->class)->mirror);
    if (fill_in(thread, self, jdk.member_name_name, field != NULL ? field->name : method->name))
        fill_in(thread, self, jdk.member_name_type, field != NULL ? field->descriptor : method->descriptor);
    return NO_RESULT;
}

static Slot resolve(Thread *thread, Slot *args)
{
    bool speculative = args[3].i;
    if (member_name_resolve(thread, &args[0].ref, args[1].ref == 0 ? NULL : class_of_mirror(args[1].ref)))
        return args[0];
    if (speculative && exception_is(thread, "java/lang/LinkageError"))
        exception_take(thread);
    return NO_RESULT;
}

static Slot field_offset(UNUSED Thread *thread, Slot *args)
{
    return long_result(field_of(args[0].ref)->offset);
}

static Slot static_field_base(UNUSED Thread *thread, Slot *args)
{
    return ref_result(field_of(args[0].ref)->class->mirror);
}

// Only the JDK's assertions ask: they want an index that is negative unless the call dispatches, and a
// target.
static Slot get_member_vm_info(Thread *thread, Slot *args)
{
    ReferenceKind kind = member_name_kind(args[0].ref);
    bool is_field = names_field(args[0].ref);
    bool indexed = is_field || kind == REF_invokeVirtual || kind == REF_invokeInterface;
    Handle index = handle_new(thread, box_value(thread, 'J', long_result(indexed ? 0 : -1)));
    Ref info = *index == 0 ? 0 : array_new(thread, jdk.object_array_class, 2);
    if (info != 0) {
        array_set_ref(info, 0, *index);
        array_set_ref(info, 1, is_field ? object_get_ref(args[0].ref, jdk.member_name_owner) : args[0].ref);
    }
    return ref_result(info);
}

static Slot set_call_site_target(UNUSED Thread *thread, Slot *args)
{
    object_set_ref(args[0].ref, jdk.call_site_target, args[1].ref);
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
    return NO_RESULT;
}

NATIVES(method_handle_natives, "java/lang/invoke/MethodHandleNatives",
        {"registerNatives", NULL, .function = native_nothing}, {"init", NULL, .function = init},
        {"expand", NULL, .function = expand}, {"resolve", NULL, .function = resolve},
        {"objectFieldOffset", NULL, .function = field_offset},
        {"staticFieldOffset", NULL, .function = field_offset},
        {"staticFieldBase", NULL, .function = static_field_base},
        {"getMemberVMInfo", NULL, .function = get_member_vm_info},
        {"setCallSiteTargetNormal", NULL, .function = set_call_site_target},
        {"setCallSiteTargetVolatile", NULL, .function = set_call_site_target},
        // No code depends on a call site's target, and the VM offers no constants for the JDK to compare.
        {"clearCallSiteContext", NULL, .function = native_nothing},
        {"getNamedCon", NULL, .function = native_nothing},
        // The VM always resolves all static arguments itself, and the JDK never searches for members.
        {"copyOutBootstrapArguments", NULL, .function = native_unsupported},
        {"getMembers", NULL, .function = native_unsupported});

// Only reflection gets here: an instruction that calls one of these is linked to an invoker.
static Slot refuse_reflective_call(Thread *thread, UNUSED Slot *args)
{
    throw_new(thread, "java/lang/UnsupportedOperationException",
              "MethodHandle.%s cannot be invoked reflectively", native_running(thread)->name->text);
    return NO_RESULT;
}

NATIVES(method_handle, "java/lang/invoke/MethodHandle",
        {"invoke", "([Ljava/lang/Object;)Ljava/lang/Object;", .function = refuse_reflective_call},
        {"invokeExact", "([Ljava/lang/Object;)Ljava/lang/Object;", .function = refuse_reflective_call});
