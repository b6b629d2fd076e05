// Loading constraints. Loaders that must agree on a name which none of them has loaded form a ring. Once one
// of them loads it, all are bound to that class and the ring is no longer needed.
#include "loader/constraint.h"

#include "classfile/descriptor.h"
#include "runtime/describe.h"
#include "runtime/exception.h"

#include <string.h>

typedef struct Constraint {
    ClassLoader *loader;
    Class *class; // NULL until bound
    struct Constraint *next, *previous;
} Constraint;

// For writing any loader's `classes` and `constraints`.
static Lock tables_lock;

static Class *required_class(const ClassLoader *loader, Symbol name)
{
    Class *class = table_get(&loader->classes, name);
    const Constraint *constraint = class == NULL ? table_get(&loader->constraints, name) : NULL;
    return constraint != NULL ? constraint->class : class;
}

static Constraint *constraint_of(ClassLoader *loader, Symbol name)
{
    Constraint *constraint = table_get(&loader->constraints, name);
    if (constraint == NULL) {
        constraint = ARENA_NEW(&loader->arena, Constraint, 1);
        *constraint = (Constraint){.loader = loader, .next = constraint, .previous = constraint};
        table_put(&loader->constraints, &loader->arena, symbol_in(&loader->arena, name->text, name->length),
                  constraint);
    }
    return constraint;
}

static void bind_ring(Constraint *constraint, Class *class)
{
    while (constraint->class == NULL) {
        Constraint *next = constraint->next;
        constraint->class = class;
        constraint->next = constraint->previous = constraint;
        loader_keep_alive(constraint->loader, class);
        constraint = next;
    }
}

static void join_rings(Constraint *first, Constraint *second)
{
    // Walks both at once, so that the smaller ring ends the search.
    const Constraint *from_first = first, *from_second = second;
    do {
        if (from_first == second || from_second == first)
            return;
        from_first = from_first->next;
        from_second = from_second->next;
    } while (from_first != first && from_second != second);

    Constraint *after_first = first->next;
    first->next = second->next;
    first->next->previous = first;
    second->next = after_first;
    after_first->previous = second;
}

static bool impose_constraint(ClassLoader *first, ClassLoader *second, Symbol name)
{
    lock_acquire(&tables_lock);
    Class *in_first = required_class(first, name);
    Class *in_second = required_class(second, name);
    if (in_first == NULL && in_second == NULL)
        join_rings(constraint_of(first, name), constraint_of(second, name));
    else if (in_first == NULL)
        bind_ring(constraint_of(first, name), in_second);
    else if (in_second == NULL)
        bind_ring(constraint_of(second, name), in_first);
    lock_release(&tables_lock);
    return in_first == NULL || in_second == NULL || in_first == in_second;
}

// The next class in a descriptor that is not in a java package. Only the privileged loaders can define those,
// and they never disagree.
static const char *next_open_type(const char *text)
{
    const char *type = strchr(text, 'L');
    while (type != NULL && strncmp(type, "Ljava/", strlen("Ljava/")) == 0)
        type = strchr(descriptor_skip(type), 'L');
    return type;
}

bool constraints_concern(Symbol descriptor)
{
    return next_open_type(descriptor->text) != NULL;
}

Symbol constraints_check(ClassLoader *first, ClassLoader *second, Symbol descriptor, bool impose)
{
    first = first->definer;
    second = second->definer;
    if (first == second || (first->privileged && second->privileged))
        return NULL;
    SCRATCH_ARENA(scratch); // a name that is in dispute is a loaded class's, and so outlasts it
    for (const char *type = next_open_type(descriptor->text); type != NULL;
         type = next_open_type(descriptor_skip(type))) {
        Symbol name = descriptor_class_name(&scratch, type);
        const Class *class = table_get(&first->classes, name);
        if (class != NULL && class == table_get(&second->classes, name))
            continue;
        if (!impose || !impose_constraint(first, second, name))
            return name;
    }
    return NULL;
}

Class *constraints_record_class(ClassLoader *loader, Class *class)
{
    lock_acquire(&tables_lock);
    Class *recorded = table_get(&loader->classes, class->name);
    Constraint *constraint = table_get(&loader->constraints, class->name);
    if (recorded == NULL && (constraint == NULL || constraint->class == NULL || constraint->class == class)) {
        if (constraint != NULL)
            bind_ring(constraint, class);
        loader_keep_alive(loader, class);
        table_put(&loader->classes, &loader->arena, class->name, class);
        recorded = class;
    }
    lock_release(&tables_lock);
    return recorded;
}

bool constraints_throw_refusal(Thread *thread, ClassLoader *loader, const Class *class)
{
    SCRATCH_ARENA(scratch);
    const Class *other = required_class(loader, class->name);
    return throw_new(
        thread, "java/lang/LinkageError",
        "loader constraint violation: loader %s wants to load %s %s. A different %s with the same "
        "name was previously loaded by %s. (%s)",
        describe_loader(&scratch, loader), describe_kind(class), describe_class(&scratch, class),
        describe_kind(other), describe_loader(&scratch, other->loader),
        describe_home_and_parent(&scratch, other));
}

void constraints_forget_loader(ClassLoader *loader)
{
    const void *name;
    void *value;
    for (size_t position = 0; table_next(&loader->constraints, &position, &name, &value);) {
        const Constraint *constraint = value;
        constraint->previous->next = constraint->next;
        constraint->next->previous = constraint->previous;
    }
}
