// Linking (JVMS 5.4): verification, and the loading constraints that overriding imposes. Threads that race
// both do the work, and come to the same result.
#include "loader/constraint.h"
#include "loader/initialize.h"
#include "loader/verify/verifier.h"
#include "runtime/agent_hooks.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/lookup.h"
#include "runtime/observer.h"

static bool check_override(Thread *thread, const Class *class, const Method *selected,
                           const Method *inherited)
{
    const Class *owner = selected->class, *super = inherited->class;
    Symbol disputed = constraints_check(owner->loader, super->loader, selected->descriptor, true);
    if (disputed == NULL)
        return true;
    SCRATCH_ARENA(scratch);
    return throw_new(
        thread, "java/lang/LinkageError",
        "loader constraint violation for class %s: when selecting overriding method '%s' the class loader "
        "%s of the selected method's type %s and the class loader %s for its super type %s have different "
        "Class objects for the type %s used in the signature (%s; %s)",
        describe_class(&scratch, class), describe_method(&scratch, selected),
        describe_loader(&scratch, owner->loader), describe_class(&scratch, owner),
        describe_loader(&scratch, super->loader), describe_class(&scratch, super),
        describe_name(&scratch, disputed), describe_home_and_parent(&scratch, owner),
        describe_home_and_parent(&scratch, super));
}

static bool check_interface_methods(Thread *thread, const Class *class, const Class *interface)
{
    for (size_t i = 0; i < interface->method_count; i++) {
        Method *method = &interface->methods[i];
        // Most descriptors name no class that could be disputed, which spares the search.
        if ((method->flags & (ACC_STATIC | ACC_PRIVATE)) || !constraints_concern(method->descriptor))
            continue;
        const Method *selected = lookup_selected_method(class, method);
        if (selected != NULL && !check_override(thread, class, selected, method))
            return false;
    }
    return true;
}

// JVMS 5.4.2.
static bool impose_constraints(Thread *thread, const Class *class)
{
    if (class->loader->privileged || class_is_interface(class))
        return true;
    for (uint32_t i = 0; i < class->super->vtable_length; i++) {
        if (class->vtable[i]->class == class &&
            !check_override(thread, class, class->vtable[i], class->super->vtable[i]))
            return false;
    }
    for (uint32_t i = 0; i < class->all_interface_count; i++) {
        if (!check_interface_methods(thread, class, class->all_interfaces[i]))
            return false;
    }
    return true;
}

bool class_link(Thread *thread, Class *class)
{
    if (__atomic_load_n(&class->state, __ATOMIC_ACQUIRE) != CLASS_LOADED)
        return true;
    if (!check_c_stack(thread) || (class->super != NULL && !class_link(thread, class->super)))
        return false;
    for (size_t i = 0; i < class->interface_count; i++) {
        if (!class_link(thread, class->interfaces[i]))
            return false;
    }
    if (!(class->trusted || verify_class(thread, class)) || !impose_constraints(thread, class))
        return false;
    uint8_t loaded = CLASS_LOADED;
    if (__atomic_compare_exchange_n(&class->state, &loaded, CLASS_LINKED, false, __ATOMIC_ACQ_REL,
                                    __ATOMIC_ACQUIRE)) {
        OBSERVE(class_changed, thread, class, CLASS_LINKED);
        TELL_AGENTS(class_changed, thread, class, CLASS_LINKED);
    }
    return true;
}
