// Resolution of MemberNames, which follows that of the instruction that each kind stands for (JVMS 5.4.3.5).
#include "loader/invoke/member_name.h"

#include "loader/access.h"
#include "loader/initialize.h"
#include "loader/invoke/linking.h"
#include "loader/resolve.h"
#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/java_string.h"
#include "runtime/lookup.h"

#define INCOMPATIBLE "java/lang/IncompatibleClassChangeError"

static void set_member(Ref member_name, const void *target, const Class *owner, int32_t flags)
{
    OBJECT_FIELD(Narrow, member_name, jdk.member_name_target) = narrow(target);
    OBJECT_FIELD(int32_t, member_name, jdk.member_name_flags) = flags;
    object_set_ref(member_name, jdk.member_name_owner, owner->mirror);
}

// A call that needs no dispatch becomes a special one.
static int32_t method_flags(const Method *method, const Class *owner, bool special)
{
    bool constructor = method->name == jdk.constructor_name;
    ReferenceKind kind = class_is_interface(owner) ? REF_invokeInterface : REF_invokeVirtual;
    if (method->flags & ACC_STATIC)
        kind = REF_invokeStatic;
    else if (special || constructor || (method->flags & (ACC_PRIVATE | ACC_FINAL)) ||
             (method->class->flags & ACC_FINAL))
        kind = REF_invokeSpecial;
    return method->flags | (constructor ? MEMBER_IS_CONSTRUCTOR : MEMBER_IS_METHOD) |
           (method->caller_sensitive ? MEMBER_CALLER_SENSITIVE : 0) | (int32_t)kind << MEMBER_KIND_SHIFT;
}

int32_t member_name_method_flags(const Method *method)
{
    return method_flags(method, method->class, false);
}

void member_name_set_method(Ref member_name, Method *method)
{
    set_member(member_name, method, method->class, member_name_method_flags(method));
}

void member_name_set_field(Ref member_name, Field *field, bool for_writing)
{
    int32_t kind = (field->flags & ACC_STATIC) ? REF_getStatic : REF_getField;
    if (for_writing)
        kind += REF_putField - REF_getField;
    set_member(member_name, field, field->class,
               field->flags | MEMBER_IS_FIELD | (field->trusted_final ? MEMBER_TRUSTED_FINAL : 0) |
                   kind << MEMBER_KIND_SHIFT);
}

Class *member_name_declaring_class(Class *named, const Method *method)
{
    return class_is_interface(method->class) && !class_is_interface(named) ? named : method->class;
}

static void append_descriptor(Buffer *out, Ref mirror)
{
    const Class *class = class_of_mirror(mirror);
    if (class->primitive != 0)
        buffer_append_byte(out, class->primitive);
    else if (class->component != NULL)
        buffer_append_text(out, class->name->text);
    else
        buffer_format(out, "L%s;", class->name->text);
}

// MemberName.type is a Class, a MethodType, or already a descriptor.
static Symbol descriptor_of(Arena *arena, Ref type)
{
    if (object_class(type) == jdk.string_class)
        return string_to_symbol(arena, type);
    Buffer text = {0};
    if (object_class(type) == jdk.method_type_class) {
        Ref parameters = object_get_ref(type, jdk.method_type_parameters);
        buffer_append_byte(&text, '(');
        for (int32_t i = 0; i < array_length(parameters); i++)
            append_descriptor(&text, ARRAY_ELEMENTS(Ref, parameters)[i]);
        buffer_append_byte(&text, ')');
        type = object_get_ref(type, jdk.method_type_result);
    }
    append_descriptor(&text, type);
    Symbol descriptor = symbol_in(arena, text.bytes, text.length);
    buffer_free(&text);
    return descriptor;
}

static bool check_method(Thread *thread, Class *caller, Class *named, const Method *method,
                         ReferenceKind kind)
{
    SCRATCH_ARENA(scratch);
    // An array's clone is public.
    bool is_public = named->component != NULL && method->name == symbol_of("clone");
    if (caller != NULL && !is_public &&
        !access_allows_member(thread, caller, named, method->class, method->flags))
        return thread->exception == 0 &&
               throw_new(thread, "java/lang/IllegalAccessError",
                         "class %s tried to access %smethod '%s' (%s)", describe_class(&scratch, caller),
                         (method->flags & ACC_PRIVATE)     ? "private "
                         : (method->flags & ACC_PROTECTED) ? "protected "
                                                           : "",
                         describe_method(&scratch, method), describe_homes(&scratch, caller, method->class));
    if ((kind == REF_invokeStatic) != ((method->flags & ACC_STATIC) != 0))
        return throw_new(thread, INCOMPATIBLE, "%s method '%s'",
                         kind == REF_invokeStatic ? "Expected static" : "Expecting non-static",
                         describe_method(&scratch, method));
    if (kind == REF_invokeSpecial && (method->flags & ACC_ABSTRACT))
        return throw_new(thread, "java/lang/AbstractMethodError", "'%s'", describe_method(&scratch, method));
    return true;
}

Method *member_name_find_method(Thread *thread, Class *caller, ReferenceKind kind, Class *named, Symbol name,
                                Symbol descriptor)
{
    SCRATCH_ARENA(scratch);
    if (kind == (class_is_interface(named) ? REF_invokeVirtual : REF_invokeInterface)) {
        throw_new(thread, INCOMPATIBLE, "Found %s %s, but %s was expected",
                  kind == REF_invokeVirtual ? "interface" : "class", describe_class(&scratch, named),
                  kind == REF_invokeVirtual ? "class" : "interface");
        return NULL;
    }
    Method *method = name == jdk.constructor_name ? class_declared_method(named, name, descriptor)
                                                  : lookup_method(named, name, descriptor);
    // The JDK makes its own invokers for invoke, invokeExact and the access modes of a VarHandle.
    if (method != NULL && method_is_signature_polymorphic(method))
        method = call_site_linker_method(name, descriptor);
    if (method == NULL || name == jdk.initializer_name) {
        throw_new(thread, "java/lang/NoSuchMethodError", "'%s'",
                  describe_signature(&scratch, named, name, descriptor));
        return NULL;
    }
    return check_method(thread, caller, named, method, kind) ? method : NULL;
}

static bool resolve_as_method(Thread *thread, Handle member_name, Class *caller, Class *named, Symbol name,
                              Symbol descriptor)
{
    ReferenceKind kind = member_name_kind(*member_name);
    Method *method = member_name_find_method(thread, caller, kind, named, name, descriptor);
    if (method == NULL)
        return false;

    // JVMS 6.5 invokespecial: the search for a superclass's method starts at the caller's direct superclass.
    bool special = kind == REF_invokeSpecial;
    if (special && name != jdk.constructor_name && caller != NULL && caller != named &&
        !class_is_interface(named) && class_is_subclass(caller, named)) {
        Method *selected = lookup_instance_method(caller->super, name, descriptor);
        method = selected != NULL ? selected : method;
        if (!check_method(thread, NULL, named, method, kind))
            return false;
    }
    Class *owner = special ? method->class : member_name_declaring_class(named, method);
    set_member(*member_name, method, owner, method_flags(method, owner, special));
    return true;
}

bool member_name_resolve(Thread *thread, Handle member_name, Class *caller)
{
    if (member_name_method(*member_name) != NULL)
        return true;
    Ref owner = object_get_ref(*member_name, jdk.member_name_owner);
    Ref name_string = object_get_ref(*member_name, jdk.member_name_name);
    Ref type = object_get_ref(*member_name, jdk.member_name_type);
    if (owner == 0 || name_string == 0 || type == 0)
        return throw_new(thread, "java/lang/IllegalArgumentException", "nothing to resolve");
    Class *named = class_of_mirror(owner);
    SCRATCH_ARENA(scratch);
    Symbol name = string_to_symbol(&scratch, name_string), descriptor = descriptor_of(&scratch, type);
    if (named->file != NULL && !class_link(thread, named))
        return false;
    if (!(OBJECT_FIELD(int32_t, *member_name, jdk.member_name_flags) & MEMBER_IS_FIELD))
        return resolve_as_method(thread, member_name, caller, named, name, descriptor);

    Field *field = resolve_field_named(thread, named, name, descriptor);
    if (field == NULL)
        return false;
    member_name_set_field(*member_name, field, member_name_kind(*member_name) >= REF_putField);
    return true;
}

Ref resolved_method_name_new(Thread *thread, Method *method)
{
    Ref object = class_initialize(thread, jdk.resolved_method_class)
                     ? object_new(thread, jdk.resolved_method_class)
                     : 0;
    if (object != 0) {
        OBJECT_FIELD(Narrow, object, jdk.resolved_method_target) = narrow(method);
        object_set_ref(object, jdk.resolved_method_holder, method->class->mirror);
    }
    return object;
}
