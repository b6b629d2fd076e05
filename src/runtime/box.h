// Primitive values in and out of their wrapper objects. A type is a descriptor's letter.
#pragma once

#include "runtime/object.h"

// The value is a wrapper's only instance field.
enum { BOX_VALUE_OFFSET = sizeof(Object) };

// Integer for 'I'. NULL unless `type` is a primitive type with values.
Class *wrapper_class(char type);
// The other way round; 0 for any other class.
char wrapped_type(const Class *class);
// Integer.valueOf(int) for 'I'.
Method *wrapper_value_of(char type);

// As valueOf does. 'L' and '[' give `value.ref` itself and 'V' gives null. Collects, and may throw.
Ref box_value(Thread *thread, char type, Slot value);
// The type that a wrapper object holds, with its value; 0 for null and for any other object.
char unbox_value(Ref object, Slot *value);
// JLS 5.1.2, or no conversion at all. False if `from` does not widen to `to`.
bool widen_value(char from, char to, Slot *value);

// Reads or writes a field or an element of that type. A store of a reference includes the write barrier.
Slot value_load(const void *address, char type);
void value_store(void *address, char type, Slot value);
