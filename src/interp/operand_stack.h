// The operand stack (JVMS 2.6.2), for the loop in interpreter.c. Its variable `top` points just past the last
// value pushed. A long or a double takes two slots, and lies whole in the first.
//
// The verifier has proved that no instruction finds too few values, the wrong kinds or too little room, so
// nothing is checked here.
#pragma once

#include "interp/rules.h"

// An int or a reference fills its whole slot. Otherwise dup, which copies slots without knowing what they
// hold, would make the processor wait: it cannot hand a narrow write straight to a wider read.
#define push_int(value) stack_push(&top, 1, (Slot){.j = (uint32_t)(value)})
#define push_reference(value) stack_push(&top, 1, (Slot){.j = (Ref)(value)})
#define push_float(value) stack_push(&top, 1, (Slot){.j = (Slot){.f = (value)}.ref})
#define push_long(value) stack_push(&top, 2, (Slot){.j = (value)})
#define push_double(value) stack_push_double(&top, value)
#define push_slot(value) stack_push(&top, 1, value)

#define pop_int() (stack_pop(&top, 1)->i)
#define pop_reference() (stack_pop(&top, 1)->ref)
#define pop_float() (stack_pop(&top, 1)->f)
#define pop_long() (stack_pop(&top, 2)->j)
#define pop_double() (stack_pop(&top, 2)->d)
#define pop_slot() (*stack_pop(&top, 1))

// A field's type says what to push for it, or what to pop.
#define push_field(object, offset, access) stack_push_field(&top, object, offset, access)
#define pop_field_value(access) stack_pop_field_value(&top, access)

RULE void stack_push(Slot **top, int slots, Slot value)
{
    **top = value;
    *top += slots;
}

RULE void stack_push_double(Slot **top, double value)
{
    (*top)->d = value;
    *top += 2;
}

RULE Slot *stack_pop(Slot **top, int slots)
{
    return *top -= slots;
}

RULE void stack_push_field(Slot **top, Ref object, uint32_t offset, FieldAccess access)
{
    if (LIKELY(access <= ACCESS_WORD)) {
        stack_push(top, 1, (Slot){.j = OBJECT_FIELD(uint32_t, object, offset)});
        return;
    }
    FieldAccess type = access & ~ACCESS_VOLATILE;
    if (type == ACCESS_LONG) {
        stack_push(top, 2, OBJECT_FIELD(Slot, object, offset));
    } else {
        int32_t value = type <= ACCESS_WORD   ? OBJECT_FIELD(int32_t, object, offset)
                        : type <= ACCESS_BYTE ? OBJECT_FIELD(int8_t, object, offset)
                        : type == ACCESS_CHAR ? OBJECT_FIELD(uint16_t, object, offset)
                                              : OBJECT_FIELD(int16_t, object, offset);
        stack_push(top, 1, (Slot){.j = (uint32_t)value});
    }
    if (access & ACCESS_VOLATILE)
        volatile_after_read();
}

RULE const Slot *stack_pop_field_value(Slot **top, FieldAccess access)
{
    if (UNLIKELY((access & ~ACCESS_VOLATILE) == ACCESS_LONG))
        return stack_pop(top, 2);
    return stack_pop(top, 1);
}
