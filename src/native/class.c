// java.lang.Class: what a class is, and how it is found.
#include "classfile/descriptor.h"
#include "classfile/names.h"
#include "loader/access.h"
#include "loader/direct.h"
#include "loader/initialize.h"
#include "loader/loader.h"
#include "native/native.h"
#include "native/reflect/reflection.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/java_string.h"
#include "runtime/jdk/jdk.h"
#include "runtime/stack_trace.h"

#include <string.h>

// An intrinsic that answers from the receiver's `class` alone.
#define CLASS_QUERY(name, member, answer)                                                                    \
    static bool name(Thread *thread UNUSED, Slot *args)                                                      \
    {                                                                                                        \
        const Class *class = class_of_mirror(args[0].ref);                                                   \
        args[0].member = (answer);                                                                           \
        return true;                                                                                         \
    }

static Slot get_protection_domain(Thread *thread, Slot *args)
{
    return ref_result(class_protection_domain(thread, class_of_mirror(args[0].ref)));
}

static int32_t version_of(const Class *class)
{
    return class->file == NULL ? jdk.class_version
                               : class->file->minor_version << 16 | class->file->major_version;
}

static int32_t access_flags_of(const Class *class)
{
    if (class->component != NULL)
        return 0;
    return class->primitive ? ACC_PUBLIC | ACC_FINAL | ACC_ABSTRACT : class->flags;
}

CLASS_QUERY(is_interface, i, class_is_interface(class))
CLASS_QUERY(is_array, i, class->component != NULL)
CLASS_QUERY(is_primitive, i, class->primitive != 0)
CLASS_QUERY(is_hidden, i, class->hidden &&class->component == NULL)
CLASS_QUERY(is_record, i, class->is_record)
CLASS_QUERY(get_modifiers, i, class->modifiers)
CLASS_QUERY(get_access_flags, i, access_flags_of(class))
CLASS_QUERY(get_version, i, version_of(class))
CLASS_QUERY(get_superclass, ref, class->super == NULL || class_is_interface(class) ? 0 : class->super->mirror)
CLASS_QUERY(desired_assertion_status, i, loader_assertion_status(class))
CLASS_QUERY(is_instance, i, args[1].ref != 0 && reflection_is_assignable(object_class(args[1].ref), class))

static bool is_assignable_from(Thread *thread UNUSED, Slot *args)
{
    if (args[1].ref == 0)
        return false;
    args[0].i = reflection_is_assignable(class_of_mirror(args[1].ref), class_of_mirror(args[0].ref));
    return true;
}

static Slot init_class_name(Thread *thread, Slot *args)
{
    return ref_result(stack_trace_class_name(thread, class_of_mirror(args[0].ref)));
}

static Slot get_interfaces(Thread *thread, Slot *args)
{
    const Class *class = class_of_mirror(args[0].ref);
    const Ref *first = thread->handle_top;
    if (class->component != NULL) {
        handle_new(thread, jdk.cloneable_class->mirror);
        handle_new(thread, jdk.serializable_class->mirror);
    } else {
        for (size_t i = 0; i < class->interface_count; i++)
            handle_new(thread, class->interfaces[i]->mirror);
    }
    return ref_result(reflection_gather(thread, jdk.class_class, first));
}

static Slot get_signers(Thread *thread, Slot *args)
{
    Ref signers = object_get_ref(args[0].ref, jdk.class_signers);
    if (signers == 0)
        return NO_RESULT;
    const Ref *first = thread->handle_top;
    for (int32_t i = 0; i < array_length(signers); i++)
        handle_new(thread, ARRAY_ELEMENTS(Ref, signers)[i]);
    return ref_result(reflection_gather(thread, object_class(signers)->component, first));
}

static Slot set_signers(Thread *thread UNUSED, Slot *args)
{
    const Class *class = class_of_mirror(args[0].ref);
    if (class->component == NULL && !class->primitive)
        object_set_ref(args[0].ref, jdk.class_signers, args[1].ref);
    return NO_RESULT;
}

static Slot get_primitive_class(Thread *thread, Slot *args)
{
    Symbol name = string_to_symbol(&permanent_arena, args[0].ref);
    for (const char *letter = "ZBCSIJFDV"; *letter != '\0'; letter++) {
        if (strcmp(descriptor_primitive_name(*letter), name->text) == 0)
            return ref_result(class_primitive(*letter)->mirror);
    }
    return THROWN(throw_new(thread, "java/lang/ClassNotFoundException", "%s", name->text));
}

// NULL, with ClassNotFoundException pending, unless `string` is a binary name or an array's.
static Symbol internal_name(Thread *thread, Arena *arena, Ref string)
{
    Buffer text = {0};
    string_append_utf8(&text, string);
    bool has_slash = strchr(buffer_text(&text), '/') != NULL;
    for (size_t i = 0; i < text.length && !has_slash; i++) {
        if (text.bytes[i] == '.')
            text.bytes[i] = '/';
    }
    Symbol name = NULL;
    if (!has_slash && text.length <= UINT16_MAX &&
        is_class_name((Utf8){buffer_text(&text), text.length}, jdk.class_version))
        name = symbol_in(arena, text.bytes, text.length);
    else
        throw_new(thread, "java/lang/ClassNotFoundException", "%s", buffer_text(&text));
    buffer_free(&text);
    return name;
}

// (String name, boolean initialize, ClassLoader, Class caller). The caller is given under a security manager.
static Slot for_name(Thread *thread, Slot *args)
{
    if (args[0].ref == 0)
        return THROWN(throw_null_pointer(thread));
    SCRATCH_ARENA(scratch);
    ClassLoader *loader = loader_of_object(args[2].ref);
    Symbol name = internal_name(thread, &scratch, args[0].ref);
    Class *class = name == NULL ? NULL : loader_load_for_name(thread, loader, name);
    if (class == NULL)
        return NO_RESULT;
    if (access_is_managed() && args[3].ref != 0 &&
        !access_check_package(thread, loader, class_protection_domain(thread, class_of_mirror(args[3].ref)),
                              class))
        return NO_RESULT;
    return !args[1].i || class_initialize(thread, class) ? ref_result(class->mirror) : NO_RESULT;
}

NATIVES(class, "java/lang/Class", {"registerNatives", NULL, .function = native_nothing},
        {"isInterface", NULL, ONLY_INTRINSIC(is_interface)}, {"isArray", NULL, ONLY_INTRINSIC(is_array)},
        {"isPrimitive", NULL, ONLY_INTRINSIC(is_primitive)}, {"isHidden", NULL, ONLY_INTRINSIC(is_hidden)},
        {"isRecord0", NULL, ONLY_INTRINSIC(is_record)}, {"getModifiers", NULL, ONLY_INTRINSIC(get_modifiers)},
        {"getClassAccessFlagsRaw0", NULL, ONLY_INTRINSIC(get_access_flags)},
        {"getClassFileVersion0", NULL, ONLY_INTRINSIC(get_version)},
        {"getSuperclass", NULL, ONLY_INTRINSIC(get_superclass)},
        {"getProtectionDomain0", NULL, .function = get_protection_domain},
        {"desiredAssertionStatus0", NULL, ONLY_INTRINSIC(desired_assertion_status)},
        {"isInstance", NULL, ONLY_INTRINSIC(is_instance)},
        {"isAssignableFrom", NULL, ONLY_INTRINSIC(is_assignable_from)},
        {"initClassName", NULL, .function = init_class_name},
        {"getInterfaces0", NULL, .function = get_interfaces}, {"getSigners", NULL, .function = get_signers},
        {"setSigners", NULL, .function = set_signers},
        {"getPrimitiveClass", NULL, .function = get_primitive_class},
        {"forName0", NULL, .function = for_name});

static bool get_class_access_flags(Thread *thread, Slot *args)
{
    return args[0].ref != 0 && get_access_flags(thread, args);
}

NATIVES(reflection, "jdk/internal/reflect/Reflection",
        {"getClassAccessFlags", NULL, ONLY_INTRINSIC(get_class_access_flags)});

NATIVES(access_controller, "java/security/AccessController",
        {"getProtectionDomain", NULL, .function = get_protection_domain});
