// Allocation for C code that must not collect, such as an intrinsic, and has a slower way to fall back on.
#pragma once

#include "runtime/object.h"

// Zeroed memory for an object, or NULL where that would take a collection.
static inline void *try_allocate(Thread *thread, size_t size)
{
    void *memory = heap_bump(&thread->buffer, size);
    return LIKELY(memory != NULL) ? memory : heap_try_allocate(&thread->buffer, size);
}

// Like object_new and array_new, but null, with nothing pending, where those would collect. Until the next
// safepoint, stores into the result need no barrier.
static inline Ref object_try_new(Thread *thread, const Class *class)
{
    Object *object = try_allocate(thread, class->shape.size);
    if (UNLIKELY(object == NULL))
        return 0;
    object->shape = narrow(class);
    return ref_at(object);
}

static inline Ref array_try_new(Thread *thread, const Class *array_class, int32_t length)
{
    if (UNLIKELY(length < 0))
        return 0;
    Array *array = try_allocate(thread, array_size(array_class->shape.element_shift, (uint32_t)length));
    if (UNLIKELY(array == NULL))
        return 0;
    array->header.shape = narrow(array_class);
    array->length = length;
    return ref_at(array);
}
