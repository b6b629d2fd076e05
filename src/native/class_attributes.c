// java.lang.Class: what the attributes of its class file say of nesting, generics and annotations.
#include "loader/access.h"
#include "loader/resolve.h"
#include "native/native.h"
#include "native/reflect/reflection.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/java_string.h"
#include "runtime/jdk/jdk.h"

static Attributes attributes_of(const Class *class)
{
    return class->file == NULL ? (Attributes){0} : class->file->attributes;
}

static Attribute find_attribute(const Class *class, AttributeKind kind)
{
    return class->file == NULL ? (Attribute){0} : attribute_find(class->file, class->file->attributes, kind);
}

static size_t count_entries(Attribute list)
{
    return list.bytes == NULL ? 0 : read_u2(list.bytes);
}

// A hidden class has a name of its own, but its file speaks of it by the name that it was compiled with.
static Nesting own_nesting(const Class *class)
{
    return class->file == NULL ? (Nesting){0} : nesting_find(class->file, class->file->name);
}

static bool check_agreement(Thread *thread, Class *outer, const Class *inner)
{
    Nesting nesting = outer->file != NULL ? nesting_find(outer->file, inner->name) : (Nesting){0};
    if (nesting.inner != 0 && pool_class_name(outer->file, nesting.outer) == outer->name &&
        resolve_class(thread, outer, nesting.inner) == inner)
        return true;
    SCRATCH_ARENA(scratch);
    return thread->exception == 0 &&
           throw_new(thread, "java/lang/IncompatibleClassChangeError",
                     "%s and %s disagree on InnerClasses attribute", describe_class(&scratch, outer),
                     describe_class(&scratch, inner));
}

static Slot get_declaring_class(Thread *thread, Slot *args)
{
    Class *class = class_of_mirror(args[0].ref);
    uint16_t index = own_nesting(class).outer;
    Class *outer = index == 0 ? NULL : resolve_class(thread, class, index);
    return ref_result(outer != NULL && check_agreement(thread, outer, class) ? outer->mirror : 0);
}

static Slot get_declared_classes(Thread *thread, Slot *args)
{
    Class *class = class_of_mirror(args[0].ref);
    Attribute list = find_attribute(class, ATTRIBUTE_InnerClasses);
    const Ref *first = thread->handle_top;
    for (size_t i = 0; i < count_entries(list) && thread->exception == 0; i++) {
        Nesting nesting = nesting_at(list, i);
        if (pool_class_name(class->file, nesting.outer) != class->name)
            continue;
        const Class *inner = resolve_class(thread, class, nesting.inner);
        handle_new(thread, inner == NULL ? 0 : inner->mirror);
    }
    return ref_result(reflection_gather(thread, jdk.class_class, first));
}

static Ref intern_or_null(Thread *thread, Symbol text)
{
    return text == NULL || thread->exception != 0 ? 0 : string_intern_symbol(thread, text);
}

static Slot get_simple_binary_name(Thread *thread, Slot *args)
{
    const Class *class = class_of_mirror(args[0].ref);
    uint16_t index = own_nesting(class).simple_name;
    return ref_result(index == 0 ? 0 : intern_or_null(thread, pool_utf8(class->file, index)));
}

// The class, and the name and descriptor of the method, which are null for an initialiser.
static Slot get_enclosing_method(Thread *thread, Slot *args)
{
    Class *class = class_of_mirror(args[0].ref);
    const uint8_t *bytes = find_attribute(class, ATTRIBUTE_EnclosingMethod).bytes;
    const Class *outer = bytes == NULL ? NULL : resolve_class(thread, class, read_u2(bytes));
    if (outer == NULL)
        return NO_RESULT;
    NameAndType method = pool_name_and_type(class->file, read_u2(bytes + 2));
    const Ref *first = handle_new(thread, outer->mirror);
    handle_new(thread, intern_or_null(thread, method.name));
    handle_new(thread, intern_or_null(thread, method.descriptor));
    return ref_result(reflection_gather(thread, jdk.object_class, first));
}

static Slot get_nest_host(Thread *thread, Slot *args)
{
    const Class *host = class_nest_host(thread, class_of_mirror(args[0].ref));
    return ref_result(host == NULL ? 0 : host->mirror);
}

// Makes a handle for each listed class that can be loaded and, unless `host` is NULL, has that nest host.
static void keep_loadable(Thread *thread, Class *class, Attribute list, const Class *host)
{
    PoolUse use = {class, thread->pool_uses};
    thread->pool_uses = &use;
    for (size_t i = 1; i <= count_entries(list) && thread->exception == 0; i++) {
        Class *listed = resolve_class(thread, class, read_u2(list.bytes + 2 * i));
        if (listed == NULL && !exception_is(thread, "java/lang/VirtualMachineError"))
            exception_take(thread);
        if (listed != NULL && listed->component == NULL &&
            (host == NULL || class_nest_host(thread, listed) == host))
            handle_new(thread, listed->mirror);
    }
    thread->pool_uses = use.outer;
}

static Slot get_nest_members(Thread *thread, Slot *args)
{
    Class *host = class_nest_host(thread, class_of_mirror(args[0].ref));
    if (host == NULL)
        return NO_RESULT;
    const Ref *first = handle_new(thread, host->mirror);
    keep_loadable(thread, host, find_attribute(host, ATTRIBUTE_NestMembers), host);
    return ref_result(reflection_gather(thread, jdk.class_class, first));
}

static Slot get_permitted_subclasses(Thread *thread, Slot *args)
{
    Class *class = class_of_mirror(args[0].ref);
    Attribute list = find_attribute(class, ATTRIBUTE_PermittedSubclasses);
    if (list.bytes == NULL)
        return NO_RESULT;
    const Ref *first = thread->handle_top;
    keep_loadable(thread, class, list, NULL);
    return ref_result(reflection_gather(thread, jdk.class_class, first));
}

static Slot get_generic_signature(Thread *thread, Slot *args)
{
    const Class *class = class_of_mirror(args[0].ref);
    return ref_result(reflection_signature(thread, class, attributes_of(class)));
}

static Slot get_attribute_bytes(Thread *thread, const Slot *args, AttributeKind kind)
{
    const Class *class = class_of_mirror(args[0].ref);
    return ref_result(reflection_attribute_bytes(thread, class, attributes_of(class), kind));
}

static Slot get_annotations(Thread *thread, Slot *args)
{
    return get_attribute_bytes(thread, args, ATTRIBUTE_RuntimeVisibleAnnotations);
}

static Slot get_type_annotations(Thread *thread, Slot *args)
{
    return get_attribute_bytes(thread, args, ATTRIBUTE_RuntimeVisibleTypeAnnotations);
}

NATIVES(class, "java/lang/Class", {"getDeclaringClass0", NULL, .function = get_declaring_class},
        {"getDeclaredClasses0", NULL, .function = get_declared_classes},
        {"getSimpleBinaryName0", NULL, .function = get_simple_binary_name},
        {"getEnclosingMethod0", NULL, .function = get_enclosing_method},
        {"getNestHost0", NULL, .function = get_nest_host},
        {"getNestMembers0", NULL, .function = get_nest_members},
        {"getPermittedSubclasses0", NULL, .function = get_permitted_subclasses},
        {"getGenericSignature0", NULL, .function = get_generic_signature},
        {"getRawAnnotations", NULL, .function = get_annotations},
        {"getRawTypeAnnotations", NULL, .function = get_type_annotations});

static Slot are_nest_mates(Thread *thread, Slot *args)
{
    return int_result(
        access_are_nestmates(thread, class_of_mirror(args[0].ref), class_of_mirror(args[1].ref)));
}

NATIVES(reflection, "jdk/internal/reflect/Reflection", {"areNestMates", NULL, .function = are_nest_mates});
