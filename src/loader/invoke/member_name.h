// java.lang.invoke.MemberName: how the JDK's method handles name a method or a field of the VM.
#pragma once

#include "runtime/jdk/jdk.h"
#include "runtime/object.h"

// MemberName.flags has the member's modifiers in its low 16 bits.
enum {
    MEMBER_IS_METHOD = 0x10000,
    MEMBER_IS_CONSTRUCTOR = 0x20000,
    MEMBER_IS_FIELD = 0x40000,
    MEMBER_CALLER_SENSITIVE = 0x100000,
    MEMBER_TRUSTED_FINAL = 0x200000,
    MEMBER_KIND_SHIFT = 24,
};

// The method that a resolved MemberName names. Its kind may be REF_invokeVirtual though the method is an
// interface's, which a class inherits.
static inline Method *member_name_method(Ref member_name)
{
    return widen(OBJECT_FIELD(Narrow, member_name, jdk.member_name_target));
}

// The static method that a MethodHandle's form runs.
static inline Method *method_handle_entry(Ref method_handle)
{
    Ref form = object_get_ref(method_handle, jdk.method_handle_form);
    return member_name_method(object_get_ref(form, jdk.lambda_form_entry));
}

static inline ReferenceKind member_name_kind(Ref member_name)
{
    return OBJECT_FIELD(uint32_t, member_name, jdk.member_name_flags) >> MEMBER_KIND_SHIFT & 0xf;
}

// What MemberName.flags holds for a method that is called in the usual way.
int32_t member_name_method_flags(const Method *method);
// These set the class, the flags and the target, and leave the name and the type for
// MethodHandleNatives.expand. They never throw or collect.
void member_name_set_method(Ref member_name, Method *method);
void member_name_set_field(Ref member_name, Field *field, bool for_writing);

// The class that a method handle reports for `method`, which was found through `named`.
Class *member_name_declaring_class(Class *named, const Method *method);

// These find a member from its class, name, type and kind, or throw. With a NULL caller there is no access
// check.
Method *member_name_find_method(Thread *thread, Class *caller, ReferenceKind kind, Class *named, Symbol name,
                                Symbol descriptor);
bool member_name_resolve(Thread *thread, Handle member_name, Class *caller);

// A new ResolvedMethodName, or null with an exception pending.
Ref resolved_method_name_new(Thread *thread, Method *method);

static inline Method *resolved_method_name_method(Ref resolved_method_name)
{
    return widen(OBJECT_FIELD(Narrow, resolved_method_name, jdk.resolved_method_target));
}
