// Who may use which class and which member.
#include "loader/access.h"

#include "loader/direct.h"
#include "loader/resolve.h"
#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/jdk/jdk.h"
#include "runtime/module.h"
#include "runtime/object.h"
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

bool access_is_managed(void)
{
    return jdk.system_security_manager != 0 &&
           object_get_ref(jdk.system_class->mirror, jdk.system_security_manager) != 0;
}

bool access_check_package(Thread *thread, const ClassLoader *loader, Ref domain, const Class *class)
{
    // A manager of the program's own has classes to resolve too, and must not be asked about them meanwhile.
    static _Thread_local bool asking;
    class = class_element(class);
    if (domain == 0 || loader->definer == &bootstrap_loader || class->primitive != 0 || asking)
        return thread->exception == 0;
    asking = true;
    bool allowed =
        call_instance(thread, JDK_CHECK_PACKAGE_ACCESS, NULL, loader->definer->object, class->mirror, domain);
    asking = false;
    return allowed;
}

bool access_check_package_for(Thread *thread, const Class *user, const Class *class)
{
    return LIKELY(!access_is_managed()) || class == user ||
           access_check_package(thread, user->loader, class_protection_domain(thread, user), class);
}

bool access_check_class(Thread *thread, const Class *user, const Class *class)
{
    if (!access_check_package_for(thread, user, class))
        return false;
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

// The pool entry that names the host that a class claims, or 0.
static uint16_t claimed_host(const Class *class)
{
    const ClassFile *file = class->file;
    return file == NULL || class->hidden ? 0 : attribute_index(file, file->attributes, ATTRIBUTE_NestHost);
}

// `claimed` is NULL if the class claims no host, or one that cannot be loaded.
static Class *settle_host(Class *class, Class *claimed)
{
    Class *host = claimed != NULL && accepts_member(claimed, class) ? claimed : class;
    __atomic_store_n(&class->nest_host, host, __ATOMIC_RELEASE);
    return host;
}

// NULL where the host would have to be loaded.
static Class *peek_nest_host(Class *class)
{
    Class *host = __atomic_load_n(&class->nest_host, __ATOMIC_ACQUIRE);
    if (host != NULL)
        return host;
    uint16_t index = claimed_host(class);
    host = index != 0 ? peek_class(class, index) : NULL;
    return index == 0 || host != NULL ? settle_host(class, host) : NULL;
}

Class *class_nest_host(Thread *thread, Class *class)
{
    Class *host = peek_nest_host(class);
    if (host != NULL)
        return host;
    host = resolve_class(thread, class, claimed_host(class));
    if (exception_is(thread, "java/lang/VirtualMachineError"))
        return NULL;
    exception_take(thread);
    return settle_host(class, host);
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
    return access_peek_member(user, named, owner, flags) ||
           ((flags & ACC_PRIVATE) && access_are_nestmates(thread, user, owner));
}

bool access_peek_member(Class *user, const Class *named, Class *owner, uint16_t flags)
{
    user = class_current(user);
    if ((flags & ACC_PUBLIC) || user == owner || is_exempt(user))
        return true;
    if (flags & ACC_PRIVATE)
        return user->package == owner->package && peek_nest_host(user) != NULL &&
               peek_nest_host(user) == peek_nest_host(owner);
    if (user->package == owner->package)
        return true;
    return (flags & ACC_PROTECTED) && class_is_subclass(user, owner) &&
           ((flags & ACC_STATIC) || class_is_subclass(user, named) || class_is_subclass(named, user));
}
