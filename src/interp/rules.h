// The rules of JVMS 6.5 that are more than an expression, apart from those of arithmetic.h. The interpreter
// and the optimiser both call these, so each rule is written once.
#pragma once

#include "interp/dispatch_cache.h"
#include "runtime/exception.h"
#include "runtime/jdk/jdk.h"
#include "runtime/object.h"
#include "runtime/threads/monitor.h"
#include "runtime/volatile.h"
#include "util/lock_order.h"

#define RULE static inline __attribute__((always_inline))

// How a field is read and written. A volatile field also has ACCESS_VOLATILE.
typedef enum {
    ACCESS_REFERENCE,
    ACCESS_WORD, // an int or a float
    ACCESS_LONG, // a long or a double
    ACCESS_BOOLEAN,
    ACCESS_BYTE,
    ACCESS_CHAR,
    ACCESS_SHORT,
    ACCESS_VOLATILE = 8,
} FieldAccess;

static inline FieldAccess field_access(const Field *field)
{
    static const uint8_t by_letter[] = {
        ['L'] = ACCESS_REFERENCE, ['['] = ACCESS_REFERENCE, ['I'] = ACCESS_WORD,    ['F'] = ACCESS_WORD,
        ['J'] = ACCESS_LONG,      ['D'] = ACCESS_LONG,      ['Z'] = ACCESS_BOOLEAN, ['B'] = ACCESS_BYTE,
        ['C'] = ACCESS_CHAR,      ['S'] = ACCESS_SHORT};
    return by_letter[(int)field->descriptor->text[0]] | (field->flags & ACC_VOLATILE ? ACCESS_VOLATILE : 0);
}

// A boolean keeps only its lowest bit.
RULE void field_write_plainly(Ref object, uint32_t offset, FieldAccess access, const Slot *value)
{
    if (access == ACCESS_REFERENCE)
        object_set_ref(object, offset, value->ref);
    else if (access == ACCESS_WORD)
        OBJECT_FIELD(int32_t, object, offset) = value->i;
    else if (access == ACCESS_LONG)
        OBJECT_FIELD(int64_t, object, offset) = value->j;
    else if (access <= ACCESS_BYTE)
        OBJECT_FIELD(int8_t, object, offset) = access == ACCESS_BOOLEAN ? value->i & 1 : value->i;
    else
        OBJECT_FIELD(int16_t, object, offset) = value->i;
}

RULE void field_write(const Thread *thread, Ref object, uint32_t offset, FieldAccess access,
                      const Slot *value)
{
    if (LIKELY(!(access & ACCESS_VOLATILE))) {
        field_write_plainly(object, offset, access, value);
        return;
    }
    volatile_before_write();
    field_write_plainly(object, offset, access & ~ACCESS_VOLATILE, value);
    volatile_after_write(thread);
}

// The page at null reads as zeros, so null seems to have no elements, and this one test also catches it.
RULE bool array_has_index(Ref array, int32_t index)
{
    return (uint32_t)index < (uint32_t)array_length(array);
}

// These two throw, and return false.
static inline bool throw_bad_index(Thread *thread, Ref array, int32_t index)
{
    return array == 0 ? throw_null_pointer(thread) : throw_array_index(thread, index, array_length(array));
}

static inline bool throw_division_by_zero(Thread *thread)
{
    return throw_new(thread, "java/lang/ArithmeticException", "/ by zero");
}

// bastore also serves arrays of booleans.
RULE int8_t byte_for_array(Ref array, int32_t value)
{
    return object_class(array)->component->primitive == 'Z' ? value & 1 : value;
}

// Whether an object of class `from` is an instance of `to`: the test of checkcast, instanceof and aastore.
RULE bool class_is_subtype(Class *from, const Class *to)
{
    if (from == to)
        return true;
    uint32_t known = dispatch_cache_find(from, narrow(to));
    return (LIKELY(known != 0) ? known : dispatch_cache_test(from, to)) == SUBTYPE_YES;
}

// The store check of aastore.
RULE bool array_accepts(Ref array, Ref value)
{
    const Class *component = object_class(array)->component;
    return component == jdk.object_class || value == 0 || class_is_subtype(object_class(value), component);
}

// JVMS 5.4.6: what invokevirtual or invokeinterface runs on an instance of `receiver`. May throw.
RULE Method *method_select(Thread *thread, Class *receiver, Method *resolved)
{
    if (resolved->vtable_index != NOT_VIRTUAL)
        return receiver->vtable[resolved->vtable_index];
    if (resolved->flags & ACC_PRIVATE)
        return resolved;
    Method *known = widen(dispatch_cache_find(receiver, narrow(resolved)));
    return LIKELY(known != NULL) ? known : dispatch_cache_select(thread, receiver, resolved);
}

RULE bool intrinsic_try(Intrinsic *intrinsic, Thread *thread, Slot *arguments)
{
    NO_COLLECTION_SCOPE;
    return intrinsic(thread, arguments);
}

// JVMS 5.5: the thread that is initialising a class may use it meanwhile.
static inline bool class_is_usable(const Class *class, const Thread *thread)
{
    return class_is_initialized(class) ||
           (class->state == CLASS_INITIALIZING && class->initializing_thread == thread);
}

static inline bool class_can_be_instantiated(const Class *class)
{
    return !(class->flags & (ACC_ABSTRACT | ACC_INTERFACE));
}

// These two take an object from the thread's own buffer, which is already zeroed. They give NULL if it lacks
// the room or the length is negative; object_new and array_new then do the whole job.
RULE Object *object_new_quickly(Thread *thread, Narrow class, uint32_t size)
{
    Object *object = heap_bump(&thread->buffer, size);
    if (LIKELY(object != NULL))
        object->shape = class;
    return object;
}

RULE Object *array_new_quickly(Thread *thread, Narrow class, unsigned element_shift, int32_t length)
{
    Array *array = heap_bump(&thread->buffer, array_size(element_shift, length));
    if (LIKELY(array != NULL)) {
        array->header.shape = class;
        array->length = length;
    }
    return (Object *)array;
}

// multianewarray, with its lengths as they lie on an operand stack. May collect and throw.
static inline Ref array_new_from_slots(Thread *thread, Class *class, const Slot *lengths, int dimensions)
{
    int32_t values[UINT8_MAX];
    for (int i = 0; i < dimensions; i++)
        values[i] = lengths[i].i;
    return array_new_nested(thread, class, values, dimensions);
}
