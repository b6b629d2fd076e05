// Which operation serves an instruction, once what it names has been resolved.
#pragma once

#include "loader/invoke/call_site.h"
#include "optimizer/emit/operation.h"

typedef struct {
    Operation operation;
    uint32_t x;
    uint32_t y;
} Binding;

// By a descriptor's first letter. `first` is OP_get_b, OP_load_b or OP_peek_b; OP_put_b, OP_store_b or
// OP_poke_b.
Operation read_operation(Operation first, char type);
Operation write_operation(Operation first, char type);

// The fences of a volatile field are the caller's to add.
Binding bind_field(const Field *field, bool writes);
// For new, newarray, anewarray, multianewarray, checkcast and instanceof. Of the first three, `class` is
// that of the instance or of the elements.
Binding bind_class(Class *class, int opcode);
Binding bind_call(const Method *method, int opcode);

// Whether every instance of `class` has exactly that class.
bool class_is_leaf(const Class *class);

static inline uint32_t vtable_offset(const Method *method)
{
    return offsetof(Class, vtable) + method->vtable_index * sizeof(Method *);
}
