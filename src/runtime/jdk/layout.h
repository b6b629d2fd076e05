// For C code that reads the private fields of a JDK class, and has a slower way if this JDK lacks them.
//
//     LAYOUT(node, "java/util/HashMap$Node", hash, key, next);
//     if (node_known()) use(node.class, OBJECT_FIELD(int32_t, object, node.hash));
//
// Nothing here loads a class, throws, blocks or collects.
#pragma once

#include "runtime/object.h"

typedef struct {
    Symbol class_name;
    bool lacks_field;
} LayoutSearch;

// Defines `id`, which has the class and an offset for each field (a static one lies in the mirror), and
// `id_known()`, which is true once the bootstrap class is initialised and has or inherits them all.
#define LAYOUT(id, class_name, ...)                                                                          \
    static VM_STATE struct {                                                                                 \
        Class *class;                                                                                        \
        uint32_t __VA_ARGS__;                                                                                \
    } id;                                                                                                    \
    static inline bool id##_known(void)                                                                      \
    {                                                                                                        \
        static VM_STATE LayoutSearch search;                                                                 \
        return LIKELY(__atomic_load_n(&id.class, __ATOMIC_ACQUIRE) != NULL) ||                               \
               layout_find(&search, class_name, #__VA_ARGS__, &id.class, (uint32_t *)(&id.class + 1));       \
    }                                                                                                        \
    _Static_assert(true, "takes the semicolon")

bool layout_find(LayoutSearch *search, const char *class_name, const char *field_names, Class **class,
                 uint32_t *offsets);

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
