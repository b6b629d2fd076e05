// Searches of the class hierarchy for fields and methods.
#include "runtime/lookup.h"

#include "runtime/jdk/jdk.h"

#include <string.h>

// An interface's `all_interfaces` are in the order of this search, and spare it from meeting one twice.
static Field *interface_field(const Class *interface, Symbol name, Symbol descriptor)
{
    Field *field = class_declared_field(interface, name, descriptor);
    for (size_t i = 0; field == NULL && i < interface->all_interface_count; i++)
        field = class_declared_field(interface->all_interfaces[i], name, descriptor);
    return field;
}

// Look in the class itself, then in its superinterfaces, then in its superclass.
Field *lookup_field(const Class *class, Symbol name, Symbol descriptor)
{
    for (; class != NULL; class = class->super) {
        Field *field = class_declared_field(class, name, descriptor);
        for (size_t i = 0; field == NULL && i < class->interface_count; i++)
            field = interface_field(class->interfaces[i], name, descriptor);
        if (field != NULL)
            return field;
    }
    return NULL;
}

static bool may_declare_polymorphic(const Class *class)
{
    return class == jdk.method_handle_class || class == jdk.var_handle_class;
}

bool method_is_signature_polymorphic(const Method *method)
{
    static const char one_array[] = "([Ljava/lang/Object;)";
    return (method->flags & (ACC_NATIVE | ACC_VARARGS)) == (ACC_NATIVE | ACC_VARARGS) &&
           may_declare_polymorphic(method->class) &&
           strncmp(method->descriptor->text, one_array, sizeof one_array - 1) == 0;
}

static Method *declared_or_polymorphic(const Class *class, Symbol name, Symbol descriptor)
{
    if (may_declare_polymorphic(class)) {
        for (size_t i = 0; i < class->method_count; i++) {
            if (class->methods[i].name == name && method_is_signature_polymorphic(&class->methods[i]))
                return &class->methods[i];
        }
    }
    return class_declared_method(class, name, descriptor);
}

static Method *inheritable_method(const Class *class, Symbol name, Symbol descriptor)
{
    Method *method = class_declared_method(class, name, descriptor);
    return method != NULL && !(method->flags & (ACC_PRIVATE | ACC_STATIC)) ? method : NULL;
}

// Whether no subinterface among those of `class` declares the method again.
static bool is_maximally_specific(const Class *class, const Method *method)
{
    for (uint32_t i = 0; i < class->all_interface_count; i++) {
        const Class *other = class->all_interfaces[i];
        if (other != method->class && class_is_assignable(other, method->class) &&
            inheritable_method(other, method->name, method->descriptor) != NULL)
            return false;
    }
    return true;
}

Method *lookup_default_method(const Class *class, Symbol name, Symbol descriptor, Method *conflict[2])
{
    Method *found = NULL;
    for (uint32_t i = 0; i < class->all_interface_count; i++) {
        const Class *interface = class->all_interfaces[i];
        Method *method =
            interface->has_default_methods ? inheritable_method(interface, name, descriptor) : NULL;
        if (method == NULL || (method->flags & ACC_ABSTRACT) || !is_maximally_specific(class, method))
            continue;
        if (found != NULL) {
            if (conflict != NULL) {
                conflict[0] = found;
                conflict[1] = method;
            }
            return NULL;
        }
        found = method;
    }
    return found;
}

// Where no default stands out, any superinterface method will do. An abstract one serves best, since an
// invokespecial of it fails as it must.
static Method *superinterface_method(const Class *class, Symbol name, Symbol descriptor)
{
    Method *found = lookup_default_method(class, name, descriptor, NULL);
    for (uint32_t i = 0; found == NULL && i < class->all_interface_count; i++) {
        Method *method = inheritable_method(class->all_interfaces[i], name, descriptor);
        if (method != NULL && is_maximally_specific(class, method))
            found = method;
    }
    return found;
}

Method *lookup_method(const Class *class, Symbol name, Symbol descriptor)
{
    for (const Class *each = class; each != NULL; each = each->super) {
        Method *method = declared_or_polymorphic(each, name, descriptor);
        // Of Object's methods, an interface has only the public instance ones.
        bool is_hidden = method != NULL && each != class && class_is_interface(class) &&
                         (method->flags & (ACC_PUBLIC | ACC_STATIC)) != ACC_PUBLIC;
        if (method != NULL && !is_hidden)
            return method;
    }
    return superinterface_method(class, name, descriptor);
}

Method *lookup_instance_method(const Class *class, Symbol name, Symbol descriptor)
{
    Method *method = lookup_method(class, name, descriptor);
    while (method != NULL && (method->flags & ACC_STATIC))
        method = lookup_method(method->class->super, name, descriptor);
    return method;
}

Method *lookup_selected_method(const Class *receiver, Method *resolved)
{
    if (resolved->vtable_index != NOT_VIRTUAL)
        return receiver->vtable[resolved->vtable_index];
    if (!class_is_interface(resolved->class) || (resolved->flags & (ACC_PRIVATE | ACC_STATIC)))
        return resolved;
    for (const Class *each = receiver; each != NULL; each = each->super) {
        Method *method = inheritable_method(each, resolved->name, resolved->descriptor);
        if (method != NULL)
            return method;
    }
    return lookup_default_method(receiver, resolved->name, resolved->descriptor, NULL);
}
