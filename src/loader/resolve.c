// Resolution of classes and constants, whose failures are remembered too (JVMS 5.4.3).
#include "loader/resolve.h"

#include "loader/access.h"
#include "loader/invoke/call_site.h"
#include "loader/loader.h"
#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/java_string.h"
#include "runtime/jdk/jdk.h"

// An entry of `resolved` with this bit set points to a Failure.
enum { FAILED = 1 };

// Enough to throw a like error again. The error itself would keep alive every class in its stack trace.
typedef struct Failure {
    Symbol class_name;   // the nearest bootstrap class
    const char *message; // may be NULL
    const struct Failure *cause;
} Failure;

static void *entry_of(const Class *class, uint16_t index)
{
    return widen(__atomic_load_n(&class->resolved[index], __ATOMIC_ACQUIRE));
}

static bool is_failure(const void *entry)
{
    return (uintptr_t)entry & FAILED;
}

void *resolved_entry(const Class *class, uint16_t index)
{
    void *entry = entry_of(class, index);
    return is_failure(entry) ? NULL : entry;
}

// Of several threads, the first decides for all. Returns what it decided.
static void *settle(Class *class, uint16_t index, void *entry)
{
    Narrow earlier = 0;
    bool is_first = __atomic_compare_exchange_n(&class->resolved[index], &earlier, narrow(entry), false,
                                                __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
    return is_first ? entry : widen(earlier);
}

static Failure *describe_failure(Arena *arena, Ref error)
{
    const Class *class = object_class(error);
    while (class->loader != &bootstrap_loader)
        class = class->super;
    Ref message = object_get_ref(error, jdk.throwable_message);
    Failure *failure = ARENA_NEW(arena, Failure, 1);
    *failure = (Failure){class->name, message != 0 ? describe_string(arena, message) : NULL, NULL};
    return failure;
}

// Returns the entry as it is settled, or NULL if the pending exception stands.
static void *settle_failure(Thread *thread, Class *class, uint16_t index)
{
    if (!class_is_subclass(object_class(thread->exception), jdk.linkage_error_class))
        return NULL;
    Failure *failure = describe_failure(&class->loader->arena, thread->exception);
    Ref cause = object_get_ref(thread->exception, jdk.throwable_cause);
    if (cause != 0 && cause != thread->exception)
        failure->cause = describe_failure(&class->loader->arena, cause);
    void *entry = settle(class, index, (char *)failure + FAILED);
    if (is_failure(entry))
        return NULL;
    exception_take(thread);
    return entry;
}

static void throw_again(Thread *thread, const Failure *failure)
{
    if (failure->cause != NULL)
        throw_again(thread, failure->cause);
    if (failure->message != NULL)
        throw_with_cause(thread, failure->class_name->text, "%s", failure->message);
    else
        throw_with_cause(thread, failure->class_name->text, NULL);
}

static void *outcome(Thread *thread, void *entry)
{
    if (!is_failure(entry))
        return entry;
    throw_again(thread, (const Failure *)((char *)entry - FAILED));
    return NULL;
}

// JVMS 5.4.3.1.
Class *resolve_class(Thread *thread, Class *class, uint16_t index)
{
    void *entry = entry_of(class, index);
    if (entry != NULL)
        return outcome(thread, entry);
    PoolUse use = {class, thread->pool_uses};
    thread->pool_uses = &use;
    Symbol name = pool_class_name(class->file, index);
    Class *found =
        name == class->file->name ? class_current(class) : loader_load(thread, class->loader, name);
    bool is_resolved = found != NULL && access_check_class(thread, class, found);
    thread->pool_uses = use.outer;
    return is_resolved ? outcome(thread, settle(class, index, found)) : settle_failure(thread, class, index);
}

Class *peek_class(Class *class, uint16_t index)
{
    if (entry_of(class, index) == NULL && (class->loader == &bootstrap_loader || !access_is_managed())) {
        Symbol name = pool_class_name(class->file, index);
        Class *found =
            name == class->file->name ? class_current(class) : peek_loaded_class(class->loader, name);
        if (found != NULL && access_allows_class(class, found))
            settle(class, index, found);
    }
    return resolved_entry(class, index);
}

Ref resolve_string(Thread *thread, const ClassFile *file, uint16_t index)
{
    Utf8 text = pool_string(file, index);
    Ref string = string_from_utf8(thread, text.bytes, text.length);
    return string == 0 ? 0 : string_intern(thread, string);
}

const Slot *resolve_constant(Thread *thread, Class *class, uint16_t index)
{
    void *entry = entry_of(class, index);
    if (entry != NULL)
        return outcome(thread, entry);
    Slot value = {0};
    bool made = pool_tag(class->file, index) == CONSTANT_String
                    ? (value.ref = resolve_string(thread, class->file, index)) != 0
                    : call_site_make_constant(thread, class, index, &value);
    if (!made)
        return settle_failure(thread, class, index);
    Slot *cell = arena_copy(&class->loader->arena, &value, sizeof value);
    if (pool_loadable_kind(class->file, index) == 'A')
        root_set_add(&class->loader->roots, &cell->ref);
    return outcome(thread, settle(class, index, cell));
}
