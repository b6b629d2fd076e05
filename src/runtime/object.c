// Making objects and arrays.
#include "runtime/object.h"

#include "runtime/exception.h"
#include "runtime/threads/collection.h"

// The longest array that java makes.
enum { MAX_ARRAY_LENGTH = INT32_MAX - 2 };

static Object *allocate(Thread *thread, const Class *class, size_t size)
{
    check_may_collect();
    Object *object = heap_bump(&thread->buffer, size);
    if (UNLIKELY(object == NULL))
        object = thread_allocate(thread, size);
    if (object != NULL)
        object->shape = narrow(class);
    return object;
}

Ref object_new(Thread *thread, Class *class)
{
    Object *object = allocate(thread, class, class->shape.size);
    return object != NULL ? ref_at(object) : 0;
}

static bool check_length(Thread *thread, int32_t length)
{
    return length >= 0 || throw_new(thread, "java/lang/NegativeArraySizeException", "%d", length);
}

Ref array_new(Thread *thread, Class *array_class, int32_t length)
{
    if (UNLIKELY((uint32_t)length > MAX_ARRAY_LENGTH)) {
        if (check_length(thread, length))
            collection_fail(thread, "Requested array size exceeds VM limit");
        return 0;
    }
    size_t size = array_size(array_class->shape.element_shift, (uint32_t)length);
    Array *array = (Array *)allocate(thread, array_class, size);
    if (array == NULL)
        return 0;
    array->length = length;
    return ref_at(array);
}

static Ref fill_nested(Thread *thread, Class *array_class, const int32_t *lengths, int dimensions)
{
    HANDLE_SCOPE(thread);
    Handle array = handle_new(thread, array_new(thread, array_class, lengths[0]));
    for (int32_t i = 0; *array != 0 && dimensions > 1 && i < lengths[0]; i++) {
        Ref row = fill_nested(thread, array_class->component, lengths + 1, dimensions - 1);
        if (row == 0)
            return 0;
        array_set_ref(*array, i, row);
    }
    return *array;
}

Ref array_new_nested(Thread *thread, Class *array_class, const int32_t *lengths, int dimensions)
{
    for (int i = 0; i < dimensions; i++) {
        if (!check_length(thread, lengths[i]))
            return 0;
    }
    return fill_nested(thread, array_class, lengths, dimensions);
}
