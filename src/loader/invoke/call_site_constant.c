// Method types, method handles and dynamically-computed constants (JVMS 5.4.3.5, 5.4.3.6). The VM loads the
// classes, and the JDK's MethodHandleNatives does the rest.
#include "loader/invoke/linking.h"

#include "loader/access.h"
#include "loader/initialize.h"
#include "loader/loader.h"
#include "loader/resolve.h"
#include "runtime/box.h"
#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/java_string.h"

static Class *load_type(Thread *thread, Class *user, const char **descriptor)
{
    Class *class = loader_load_type(thread, user->loader, descriptor);
    return class != NULL && (class->primitive != 0 || access_check_class(thread, user, class)) ? class : NULL;
}

bool call_site_load_signature(Thread *thread, Class *user, Symbol descriptor, Signature *signature)
{
    const char *type = descriptor->text + 1;
    for (signature->count = 0; *type != ')'; signature->count++) {
        if (signature->count == COUNT_OF(signature->parameters))
            return throw_new(thread, "java/lang/LinkageError", "too many parameters in %s", descriptor->text);
        signature->parameters[signature->count] = load_type(thread, user, &type);
        if (signature->parameters[signature->count] == NULL)
            return false;
    }
    type++;
    signature->result = load_type(thread, user, &type);
    return signature->result != NULL;
}

Ref call_site_method_type(Thread *thread, Class *user, Symbol descriptor)
{
    Signature signature;
    // The classes of java.lang.invoke depend on each other, and expect MethodHandle to be initialised first.
    if (!class_initialize(thread, jdk.method_handle_class) ||
        !call_site_load_signature(thread, user, descriptor, &signature))
        return 0;
    Ref parameters = array_new(thread, class_array_of(jdk.class_class), signature.count);
    if (parameters == 0)
        return 0;
    for (int i = 0; i < signature.count; i++)
        array_set_ref(parameters, i, signature.parameters[i]->mirror);
    Slot type;
    return call_static(thread, JDK_FIND_METHOD_TYPE, &type, signature.result->mirror, parameters) ? type.ref
                                                                                                  : 0;
}

// A MethodType for a method descriptor, and a Class for a field descriptor.
static Ref type_object(Thread *thread, Class *user, Symbol descriptor)
{
    const char *type = descriptor->text;
    if (*type == '(')
        return call_site_method_type(thread, user, descriptor);
    Class *class = load_type(thread, user, &type);
    return class == NULL ? 0 : class->mirror;
}

static bool make_method_handle(Thread *thread, Class *user, uint16_t index, Slot *result)
{
    HANDLE_SCOPE(thread);
    MethodHandleRef handle = pool_method_handle(user->file, index);
    MemberRef member = pool_member(user->file, handle.member_index);
    Class *owner = resolve_class(thread, user, member.class_index);
    if (owner == NULL || !class_initialize(thread, jdk.method_handle_class))
        return false;
    ConstantTag tag = pool_tag(user->file, handle.member_index);
    if (tag == (class_is_interface(owner) ? CONSTANT_Methodref : CONSTANT_InterfaceMethodref)) {
        SCRATCH_ARENA(scratch);
        return throw_new(thread, "java/lang/IncompatibleClassChangeError",
                         "Inconsistent constant pool data in classfile for class %s. Method '%s' at index %d "
                         "is CONSTANT_%s and should be CONSTANT_%s",
                         describe_class(&scratch, owner),
                         describe_signature(&scratch, NULL, member.name, member.descriptor), index,
                         tag == CONSTANT_Methodref ? "MethodRef" : "InterfaceMethodRef",
                         tag == CONSTANT_Methodref ? "InterfaceMethodRef" : "MethodRef");
    }
    // The JDK resolves the member again, but would wrap these errors in others.
    bool is_found = handle.kind < REF_invokeVirtual
                        ? resolve_field_named(thread, owner, member.name, member.descriptor) != NULL
                        : call_site_is_polymorphic(owner->name, member.name) ||
                              member_name_find_method(thread, user, handle.kind, owner, member.name,
                                                      member.descriptor) != NULL;
    Handle type = handle_new(thread, is_found ? type_object(thread, user, member.descriptor) : 0);
    if (*type == 0)
        return false;
    Ref name = string_intern_symbol(thread, member.name);
    return name != 0 && call_static(thread, JDK_LINK_HANDLE, result, user->mirror, handle.kind, owner->mirror,
                                    name, *type);
}

// What ldc would push, boxed. It may be null, so the caller looks for a pending exception.
static Ref boxed_constant(Thread *thread, Class *user, uint16_t index)
{
    const ClassFile *file = user->file;
    ConstantTag tag = pool_tag(file, index);
    if (tag == CONSTANT_Class) {
        Class *class = resolve_class(thread, user, index);
        return class == NULL ? 0 : class->mirror;
    }
    if (tag == CONSTANT_Long || tag == CONSTANT_Double)
        return box_value(thread, pool_loadable_kind(file, index),
                         (Slot){.j = (int64_t)pool_number_bits(file, index)});
    if (tag == CONSTANT_Integer || tag == CONSTANT_Float)
        return box_value(thread, pool_loadable_kind(file, index),
                         (Slot){.i = (int32_t)pool_number_bits(file, index)});
    const Slot *value = resolve_constant(thread, user, index);
    if (value == NULL)
        return 0;
    return box_value(thread, tag == CONSTANT_Dynamic ? pool_descriptor(file, index)->text[0] : 'L', *value);
}

static bool resolve_arguments(Thread *thread, Class *user, BootstrapMethod bootstrap, Handle arguments)
{
    if (bootstrap.argument_count == 0)
        return true;
    *arguments = array_new(thread, jdk.object_array_class, bootstrap.argument_count);
    for (int i = 0; thread->exception == 0 && i < bootstrap.argument_count; i++) {
        Ref argument = boxed_constant(thread, user, bootstrap_argument(bootstrap, i));
        array_set_ref(*arguments, i, argument);
    }
    return thread->exception == 0;
}

bool call_site_bootstrap(Thread *thread, Class *user, uint16_t index, Handle appendix_box, Slot *result)
{
    HANDLE_SCOPE(thread);
    // A constant may be its own argument.
    if (!check_c_stack(thread))
        return false;
    DynamicRef entry = pool_dynamic(user->file, index);
    BootstrapMethod bootstrap = class_file_bootstrap_method(user->file, entry.bootstrap_index);
    const Slot *method = resolve_constant(thread, user, bootstrap.method_handle_index);
    Handle type = handle_new(thread, method == NULL ? 0 : type_object(thread, user, entry.descriptor));
    Handle arguments = handle_new(thread, 0);
    if (*type == 0 || !resolve_arguments(thread, user, bootstrap, arguments))
        return false;
    Ref name = string_intern_symbol(thread, entry.name);
    if (name == 0)
        return false;

    bool tells_index = jdk_find_method(JDK_LINK_CALL_SITE_17) != NULL;
    Ref caller = user->mirror;
    if (appendix_box != NULL && tells_index)
        call_static(thread, JDK_LINK_CALL_SITE_17, result, caller, index, method->ref, name, *type,
                    *arguments, *appendix_box);
    else if (appendix_box != NULL)
        call_static(thread, JDK_LINK_CALL_SITE, result, caller, method->ref, name, *type, *arguments,
                    *appendix_box);
    else if (tells_index)
        call_static(thread, JDK_LINK_CONSTANT_17, result, caller, index, method->ref, name, *type,
                    *arguments);
    else
        call_static(thread, JDK_LINK_CONSTANT, result, caller, method->ref, name, *type, *arguments);
    if (thread->exception == 0)
        return true;
    return !exception_is(thread, "java/lang/Error") &&
           throw_with_cause(thread, "java/lang/BootstrapMethodError",
                            "bootstrap method initialization exception");
}

bool call_site_make_constant(Thread *thread, Class *class, uint16_t index, Slot *result)
{
    switch (pool_tag(class->file, index)) {
    case CONSTANT_MethodType:
        result->ref = call_site_method_type(thread, class, pool_method_type(class->file, index));
        return result->ref != 0;
    case CONSTANT_MethodHandle:
        return make_method_handle(thread, class, index, result);
    default:
        if (!call_site_bootstrap(thread, class, index, NULL, result))
            return false;
        // The JDK has converted the value to the constant's type, and boxed it again.
        if (pool_loadable_kind(class->file, index) != 'A')
            unbox_value(result->ref, result);
        return true;
    }
}
