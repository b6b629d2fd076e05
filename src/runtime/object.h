// Reading, writing and making Java objects.
#pragma once

#include "runtime/handle.h"

static inline Class *object_class(Ref object)
{
    return widen(((const Object *)ref_address(object))->shape);
}

// A field as an lvalue. Write references with object_set_ref.
#define OBJECT_FIELD(type, object, offset) (*(type *)((char *)ref_address(object) + (offset)))
#define ARRAY_ELEMENTS(type, array) ((type *)((Array *)ref_address(array))->elements)

static inline Ref object_get_ref(Ref object, size_t offset)
{
    return OBJECT_FIELD(Ref, object, offset);
}

static inline void object_set_ref(Ref object, size_t offset, Ref value)
{
    Ref *field = &OBJECT_FIELD(Ref, object, offset);
    __atomic_store_n(field, value, __ATOMIC_RELEASE);
    heap_write_barrier(field);
}

static inline int32_t array_length(Ref array)
{
    return ((const Array *)ref_address(array))->length;
}

static inline void array_set_ref(Ref array, int32_t index, Ref value)
{
    object_set_ref(array, sizeof(Array) + sizeof(Ref) * (size_t)index, value);
}

// These collect, and return null with an exception pending.
// A zeroed instance of an initialised class.
Ref object_new(Thread *thread, Class *class);
// Throws NegativeArraySizeException.
Ref array_new(Thread *thread, Class *array_class, int32_t length);
// As multianewarray does.
Ref array_new_nested(Thread *thread, Class *array_class, const int32_t *lengths, int dimensions);

// These never throw or move objects.
Class *class_array_of(Class *component);
// `letter` is one of "ZBCSIJFDV".
Class *class_primitive(char letter);
Class *class_of_mirror(Ref mirror);
