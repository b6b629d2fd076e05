// Questions about one class: its members, and its place among the types.
#include "runtime/class.h"

#include "runtime/call.h"
#include "runtime/jdk/jdk.h"

RuntimeHooks runtime_hooks;
VM_STATE ClassLoader bootstrap_loader;

bool class_is_subclass(const Class *class, const Class *super)
{
    while (class != NULL && class->depth > super->depth)
        class = class->super;
    return class == super;
}

bool class_is_assignable(const Class *from, const Class *to)
{
    while (from->component != NULL && to->component != NULL) {
        from = from->component;
        to = to->component;
    }
    if (from == to)
        return true;
    if (class_is_interface(to)) {
        for (uint32_t i = 0; i < from->all_interface_count; i++) {
            if (from->all_interfaces[i] == to)
                return true;
        }
        return false;
    }
    if (to->depth < DISPLAY_SIZE)
        return from->display[to->depth] == narrow(to);
    return class_is_subclass(from, to);
}

Field *class_declared_field(const Class *class, Symbol name, Symbol descriptor)
{
    for (size_t i = 0; i < class->field_count; i++) {
        Field *field = &class->fields[i];
        if (field->name == name && field->descriptor == descriptor)
            return field;
    }
    return NULL;
}

Method *class_declared_method(const Class *class, Symbol name, Symbol descriptor)
{
    for (size_t i = 0; i < class->method_count; i++) {
        Method *method = &class->methods[i];
        if (method->name == name && method->descriptor == descriptor)
            return method;
    }
    return NULL;
}

void loader_keep_alive(ClassLoader *loader, const Class *class)
{
    if (class->loader == loader || class->loader->roots.permanent)
        return;
    Ref *cell = ARENA_NEW(&loader->arena, Ref, 1);
    *cell = class->mirror;
    root_set_add(&loader->roots, cell);
}
