// Between the objects of java.lang.reflect and the VM's own members.
#pragma once

#include "runtime/object.h"

// These two never throw or move objects. An executable is a Method or a Constructor.
Method *reflection_method_of(Ref executable);
Field *reflection_field_of(Ref field);

// These load the classes that the member's descriptor names. They return null with an exception pending.
Ref reflection_new_executable(Thread *thread, Method *method);
Ref reflection_new_field(Thread *thread, Field *field);

Attributes reflection_field_attributes(const Field *field);

// Class.isAssignableFrom, which takes primitive types too.
static inline bool reflection_is_assignable(const Class *from, const Class *to)
{
    return from == to || (!from->primitive && !to->primitive && class_is_assignable(from, to));
}

// Initialises the class and makes an instance, with no constructor run. Throws InstantiationException.
Ref reflection_allocate(Thread *thread, Class *class);

// These give null for an absent attribute, and also with an exception pending.
// The contents of an attribute, as a byte[].
Ref reflection_attribute_bytes(Thread *thread, const Class *class, Attributes attributes, AttributeKind kind);
// The generic signature, as a String.
Ref reflection_signature(Thread *thread, const Class *class, Attributes attributes);
// A Class[] of the Class entries that an attribute lists after their count. Empty if it is absent.
Ref reflection_listed_classes(Thread *thread, Class *class, Attribute list);

// An array of the objects that the handles from `first` to the newest hold.
Ref reflection_gather(Thread *thread, Class *component, const Ref *first);
