// Chooses operations for resolved fields, classes and methods.
#include "optimizer/build/binding.h"

#include "classfile/bytecode.h"
#include "interp/rules.h"

#include <string.h>

enum { FAMILY_STRIDE = OP_get_c - OP_get_b };

Operation read_operation(Operation first, char type)
{
    static const char order[] = "BCSIJFD";
    const char *found = strchr(order, type == 'Z'                                 ? 'B'
                                      : type == 'L' || type == '[' || type == 'A' ? 'I'
                                                                                  : type);
    return first + FAMILY_STRIDE * (found - order);
}

Operation write_operation(Operation first, char type)
{
    static const char order[] = "BSIJFDA";
    const char *found = strchr(order, type == 'Z'                  ? 'B'
                                      : type == 'C'                ? 'S'
                                      : type == 'L' || type == '[' ? 'A'
                                                                   : type);
    return first + FAMILY_STRIDE * (found - order);
}

Binding bind_field(const Field *field, bool writes)
{
    char type = field->descriptor->text[0];
    if (!writes)
        return (Binding){read_operation(OP_get_b, type), field->offset, 0};
    return (Binding){type == 'Z' ? OP_put_z : write_operation(OP_put_b, type), field->offset, 0};
}

bool class_is_leaf(const Class *class)
{
    class = class_element(class);
    return class->primitive != 0 || (class->flags & ACC_FINAL);
}

static Operation type_test_operation(const Class *class)
{
    if (class_is_leaf(class))
        return OP_is_class;
    bool in_display = class->component == NULL && !class_is_interface(class) && class->depth < DISPLAY_SIZE;
    return in_display ? OP_is_subclass : OP_is_subtype;
}

Binding bind_class(Class *class, int opcode)
{
    switch (opcode) {
    case BC_new:
        return (Binding){OP_new, narrow(class), class->shape.size};
    case BC_newarray:
    case BC_anewarray:
        class = class_array_of(class);
        return (Binding){OP_new_array, narrow(class), class->shape.element_shift};
    case BC_multianewarray:
        return (Binding){OP_new_nested, narrow(class), 0};
    default: {
        Operation test = type_test_operation(class);
        return (Binding){test + (opcode == BC_checkcast), narrow(class),
                         test == OP_is_subclass ? class->depth : 0};
    }
    }
}

Binding bind_call(const Method *method, int opcode)
{
    if (opcode == BC_invokestatic)
        return (Binding){OP_call_direct, narrow(method), 0};
    if ((opcode == BC_invokespecial && !(method->flags & ACC_ABSTRACT)) ||
        (method->flags & (ACC_PRIVATE | ACC_FINAL)) || (method->class->flags & ACC_FINAL))
        return (Binding){OP_call_checked, narrow(method), 0};
    if (method->vtable_index != NOT_VIRTUAL)
        return (Binding){OP_call_virtual, vtable_offset(method), 0};
    return (Binding){OP_call_interface, narrow(method), 0};
}
