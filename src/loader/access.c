// Who may use which class and which member.
#include "loader/access.h"

#include "loader/resolve.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/jdk/jdk.h"
#include "runtime/module.h"
#include "runtime/threads/monitor.h"

// JDK 17 and 21 generate classes for reflection and serialization, which may use anything.
static bool is_exempt(const Class *user)
{
    return user->loader->makes_accessors;
}

bool access_allows_class(const Class *user, const Class *class)
{
    class = class_element(class);
    if (class->package == user->package || class->primitive != 0 || is_exempt(user))
        return true;
    return (class->flags & ACC_PUBLIC) && module_reads(class_module(user), class_module(class)) &&
           package_is_exported_to(class->package, class_module(user));
}

static const char *describe_module(Arena *arena, const Module *module)
{
    if (module->name != NULL)
        return arena_format(arena, "module %s", module->name->text);
    int32_t hash = module->object != 0 ? monitor_identity_hash(thread_current(), module->object) : 0;
    return arena_format(arena, "unnamed module @0x%x", (unsigned)hash);
}

const char *access_describe_module_fault(Arena *arena, const Class *user, const Class *class)
{
    const char *from = describe_module(arena, class_module(user));
    const char *to = describe_module(arena, class_module(class));
    const char *reason = module_reads(class_module(user), class_module(class))
                             ? arena_format(arena, "%s does not export %s to %s", to,
                                            describe_name(arena, class->package->name), from)
                             : arena_format(arena, "%s does not read %s", from, to);
    return arena_format(arena, "class %s (in %s) cannot access class %s (in %s) because %s",
                        describe_class(arena, user), from, describe_class(arena, class), to, reason);
}

bool access_check_class(Thread *thread, const Class *user, const Class *class)
{
    if (access_allows_class(user, class))
        return true;
    SCRATCH_ARENA(scratch);
    class = class_element(class);
    if (class->flags & ACC_PUBLIC)
        return throw_new(thread, "java/lang/IllegalAccessError", "%s",
                         access_describe_module_fault(&scratch, user, class));
    return throw_new(thread, "java/lang/IllegalAccessError", "failed to access class %s from class %s (%s)",
                     describe_class(&scratch, class), describe_class(&scratch, user),
                     describe_homes(&scratch, class, user));
}

bool class_list_contains(const ClassFile *file, Attribute list, Symbol name)
{
    for (uint32_t at = 2; at + 2 <= list.length; at += 2) {
        if (pool_class_name(file, read_u2(list.bytes + at)) == name)
            return true;
    }
    return false;
}

static bool accepts_member(const Class *host, const Class *member)
{
    return host->file != NULL && host->package == member->package &&
           class_list_contains(host->file,
                               attribute_find(host->file, host->file->attributes, ATTRIBUTE_NestMembers),
                               member->name);
}

Class *class_nest_host(Thread *thread, Class *class)
{
    Class *host = __atomic_load_n(&class->nest_host, __ATOMIC_ACQUIRE);
    if (host != NULL)
        return host;
    const ClassFile *file = class->file;
    uint16_t index =
        file == NULL || class->hidden ? 0 : attribute_index(file, file->attributes, ATTRIBUTE_NestHost);
    if (index != 0) {
        host = thread != NULL ? resolve_class(thread, class, index) : peek_class(class, index);
        if (host == NULL && (thread == NULL || exception_is(thread, "java/lang/VirtualMachineError")))
            return NULL;
        if (host == NULL)
            exception_take(thread);
    }
    if (host == NULL || !accepts_member(host, class))
        host = class;
    __atomic_store_n(&class->nest_host, host, __ATOMIC_RELEASE);
    return host;
}

bool access_are_nestmates(Thread *thread, Class *first, Class *second)
{
    if (first == second)
        return true;
    if (first->package != second->package)
        return false;
    const Class *host = class_nest_host(thread, first);
    return host != NULL && host == class_nest_host(thread, second);
}

bool access_allows_member(Thread *thread, Class *user, const Class *named, Class *owner, uint16_t flags)
{
    if ((flags & ACC_PUBLIC) || user == owner || is_exempt(user))
        return true;
    if (flags & ACC_PRIVATE)
        return access_are_nestmates(thread, user, owner);
    if (user->package == owner->package)
        return true;
    return (flags & ACC_PROTECTED) && class_is_subclass(user, owner) &&
           ((flags & ACC_STATIC) || class_is_subclass(user, named) || class_is_subclass(named, user));
}
