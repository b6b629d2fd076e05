// Loading and checking the supertypes of a new class.
#include "loader/supertypes.h"

#include "classfile/names.h"
#include "loader/access.h"
#include "loader/loader.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/jdk/jdk.h"

#include <string.h>

// The classes whose supertypes this thread is loading, the latest first.
typedef struct Pending {
    const Class *class;
    const struct Pending *outer;
} Pending;

static _Thread_local const Pending *pending;

static Class *load_supertype(Thread *thread, const Class *class, uint16_t index)
{
    Symbol name = pool_class_name(class->file, index);
    for (const Pending *each = pending; each != NULL; each = each->outer) {
        if (each->class->name == name && each->class->loader == class->loader) {
            throw_new(thread, "java/lang/ClassCircularityError", "%s", name->text);
            return NULL;
        }
    }
    Class *supertype = loader_load(thread, class->loader, name);
    if (supertype != NULL)
        class->resolved[index] = narrow(supertype);
    return supertype;
}

static bool check_access(Thread *thread, const Class *class, const Class *supertype)
{
    if (access_allows_class(class, supertype))
        return true;
    SCRATCH_ARENA(scratch);
    const char *relation = class_is_interface(supertype)     ? "superinterface"
                           : supertype->flags & ACC_ABSTRACT ? "abstract superclass"
                                                             : "superclass";
    if (supertype->flags & ACC_PUBLIC) {
        return throw_new(thread, "java/lang/IllegalAccessError", "%s check failed: %s",
                         class_is_interface(supertype) ? "superinterface" : "superclass access",
                         access_describe_module_fault(&scratch, class, supertype));
    }
    return throw_new(thread, "java/lang/IllegalAccessError", "class %s cannot access its %s %s (%s)",
                     describe_class(&scratch, class), relation, describe_class(&scratch, supertype),
                     describe_homes(&scratch, class, supertype));
}

static bool refuse(Thread *thread, const Class *class, const char *fault, const Class *supertype,
                   const char *rest)
{
    SCRATCH_ARENA(scratch);
    return throw_new(thread, "java/lang/IncompatibleClassChangeError", "class %s %s %s%s",
                     describe_class(&scratch, class), fault, describe_class(&scratch, supertype), rest);
}

static const char *module_name_of(const Class *class)
{
    return class_module(class)->name != NULL ? class_module(class)->name->text : "unnamed module";
}

static const char *package_name_in_message(Arena *arena, const Class *class)
{
    return class->package->name->length != 0 ? describe_name(arena, class->package->name) : "unnamed";
}

// NULL if the supertype is not sealed against the class.
static const char *describe_sealing_fault(Arena *arena, const Class *class, const Class *supertype)
{
    Attribute permitted =
        attribute_find(supertype->file, supertype->file->attributes, ATTRIBUTE_PermittedSubclasses);
    if (permitted.bytes == NULL)
        return NULL;
    const char *name = describe_class(arena, class), *sealed = describe_class(arena, supertype);
    if (class_module(class) != class_module(supertype)) {
        return arena_format(
            arena,
            "same module check: subclass %s is in module '%s' with loader %s, and sealed class %s "
            "is in module '%s' with loader %s",
            name, module_name_of(class), describe_loader(arena, class->loader), sealed,
            module_name_of(supertype), describe_loader(arena, supertype->loader));
    }
    if (!(class->flags & ACC_PUBLIC) && class->package != supertype->package) {
        return arena_format(
            arena,
            "same package check: non-public subclass %s is in package '%s' with classloader %s, "
            "and sealed class %s is in package '%s' with classloader %s",
            name, package_name_in_message(arena, class), describe_loader(arena, class->loader), sealed,
            package_name_in_message(arena, supertype), describe_loader(arena, supertype->loader));
    }
    if (class_list_contains(supertype->file, permitted, class->name))
        return NULL;
    return arena_format(arena, "listed permitted subclass check: class %s is not a permitted subclass of %s",
                        name, sealed);
}

static bool check_permitted(Thread *thread, const Class *class, const Class *supertype)
{
    SCRATCH_ARENA(scratch);
    const char *fault = describe_sealing_fault(&scratch, class, supertype);
    if (fault == NULL)
        return true;
    if (jdk.class_version > JAVA_VERSION(21))
        return throw_new(thread, "java/lang/IncompatibleClassChangeError", "Failed %s", fault);
    return refuse(thread, class,
                  !class_is_interface(supertype) ? "cannot inherit from sealed class"
                  : class_is_interface(class)    ? "cannot extend sealed interface"
                                                 : "cannot implement sealed interface",
                  supertype, "");
}

static bool refuse_too_many(Thread *thread, const Class *class, const char *what)
{
    SCRATCH_ARENA(scratch);
    return throw_new(thread, "java/lang/LinkageError", "%s has more %s than the limit of %d",
                     describe_class(&scratch, class), what, MAX_SUPERTYPES);
}

static bool resolve_superclass(Thread *thread, Class *class)
{
    Class *super = load_supertype(thread, class, class->file->super_class);
    if (super == NULL)
        return false;
    if (class_is_interface(super))
        return refuse(thread, class, "has interface", super, " as super class");
    if (super->flags & ACC_FINAL)
        return refuse(thread, class, "cannot inherit from final class", super, "");
    if (!check_permitted(thread, class, super))
        return false;
    if (super->depth == MAX_SUPERTYPES)
        return refuse_too_many(thread, class, "superclasses");
    class->super = super;
    class->depth = super->depth + 1;
    memcpy(class->display, super->display, sizeof class->display);
    return check_access(thread, class, super);
}

static bool resolve_interface(Thread *thread, Class *class, size_t position)
{
    Class *interface = load_supertype(thread, class, class_file_interface(class->file, position));
    if (interface == NULL)
        return false;
    if (!class_is_interface(interface)) {
        SCRATCH_ARENA(scratch);
        return refuse(thread, class, "can not implement", interface,
                      arena_format(&scratch, ", because it is not an interface (%s)",
                                   describe_home(&scratch, interface)));
    }
    if (!check_permitted(thread, class, interface))
        return false;
    class->interfaces[position] = interface;
    return check_access(thread, class, interface);
}

// A set that keeps its order.
typedef struct {
    Arena *arena;
    Table present;
    Class **list;
    uint32_t count;
} InterfaceSet;

static void add_interfaces(InterfaceSet *set, Class *const *interfaces, size_t count)
{
    for (size_t i = 0; i < count && set->count <= MAX_SUPERTYPES; i++) {
        if (table_get(&set->present, interfaces[i]) == NULL) {
            table_put(&set->present, set->arena, interfaces[i], interfaces[i]);
            set->list[set->count++] = interfaces[i];
        }
    }
}

static bool gather_interfaces(Thread *thread, Class *class)
{
    const Class *super = class->super;
    if (class->interface_count == 0) {
        class->all_interfaces = super->all_interfaces;
        class->all_interface_count = super->all_interface_count;
        return true;
    }
    size_t most = super->all_interface_count;
    for (size_t i = 0; i < class->interface_count && most <= MAX_SUPERTYPES; i++)
        most += 1 + class->interfaces[i]->all_interface_count;
    SCRATCH_ARENA(scratch);
    InterfaceSet set = {&scratch, .list = ARENA_NEW(&scratch, Class *, most)};
    for (size_t i = 0; i < class->interface_count; i++) {
        add_interfaces(&set, &class->interfaces[i], 1);
        add_interfaces(&set, class->interfaces[i]->all_interfaces, class->interfaces[i]->all_interface_count);
    }
    add_interfaces(&set, super->all_interfaces, super->all_interface_count);
    class->all_interfaces = arena_copy(&class->loader->arena, set.list, set.count * sizeof(Class *));
    class->all_interface_count = set.count;
    return set.count <= MAX_SUPERTYPES || refuse_too_many(thread, class, "superinterfaces");
}

bool supertypes_resolve(Thread *thread, Class *class)
{
    if (class->file->super_name == NULL)
        return true;
    if (!check_c_stack(thread))
        return false;
    class->interface_count = class->file->interface_count;
    class->interfaces = ARENA_NEW(&class->loader->arena, Class *, class->interface_count);

    Pending entry = {class, pending};
    pending = &entry;
    // The interfaces come first, as under java, where a class loader can see the order.
    bool resolved = true;
    for (size_t i = 0; resolved && i < class->interface_count; i++)
        resolved = resolve_interface(thread, class, i);
    resolved = resolved && resolve_superclass(thread, class);
    pending = entry.outer;

    return resolved && gather_interfaces(thread, class);
}
