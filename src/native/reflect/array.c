// java.lang.reflect.Array.
#include "classfile/descriptor.h"
#include "classfile/names.h"
#include "native/native.h"
#include "runtime/box.h"
#include "runtime/exception.h"
#include "runtime/frame.h"
#include "runtime/try_allocate.h"

#include <string.h>

static bool throw_illegal_argument(Thread *thread, const char *message)
{
    return throw_new(thread, "java/lang/IllegalArgumentException", message == NULL ? NULL : "%s", message);
}

static bool check_array(Thread *thread, Ref array)
{
    if (array == 0)
        return throw_null_pointer(thread);
    return object_class(array)->component != NULL ||
           throw_illegal_argument(thread, "Argument is not an array");
}

static char element_type(Ref array)
{
    char primitive = object_class(array)->component->primitive;
    return primitive ? primitive : 'L';
}

// `args` begin with an array and an index. NULL with an exception pending.
static void *find_element(Thread *thread, const Slot *args, bool primitive_only)
{
    Ref array = args[0].ref;
    if (!check_array(thread, array))
        return NULL;
    if (primitive_only && element_type(array) == 'L')
        throw_illegal_argument(thread, "Argument is not an array of primitive type");
    else if ((uint32_t)args[1].i >= (uint32_t)array_length(array))
        throw_new(thread, "java/lang/ArrayIndexOutOfBoundsException", NULL);
    else
        return ARRAY_ELEMENTS(char, array) + ((size_t)args[1].i << object_class(array)->shape.element_shift);
    return NULL;
}

static bool widen_or_throw(Thread *thread, char from, char to, Slot *value)
{
    return widen_value(from, to, value) || throw_illegal_argument(thread, "argument type mismatch");
}

static bool try_get_length(Thread *thread UNUSED, Slot *args)
{
    if (args[0].ref == 0 || object_class(args[0].ref)->component == NULL)
        return false;
    args[0].i = array_length(args[0].ref);
    return true;
}

static Slot get_length(Thread *thread, Slot *args)
{
    return check_array(thread, args[0].ref) ? int_result(array_length(args[0].ref)) : NO_RESULT;
}

static Slot get(Thread *thread, Slot *args)
{
    const void *element = find_element(thread, args, false);
    if (element == NULL)
        return NO_RESULT;
    char type = element_type(args[0].ref);
    return ref_result(box_value(thread, type, value_load(element, type)));
}

static Slot get_primitive(Thread *thread, Slot *args)
{
    const void *element = find_element(thread, args, true);
    if (element == NULL)
        return NO_RESULT;
    Slot value = value_load(element, element_type(args[0].ref));
    widen_or_throw(thread, element_type(args[0].ref),
                   *descriptor_return_type(native_running(thread)->descriptor), &value);
    return value;
}

static Slot store(Thread *thread, const Slot *args, void *element, char type, Slot value)
{
    if (widen_or_throw(thread, type, element_type(args[0].ref), &value))
        value_store(element, element_type(args[0].ref), value);
    return NO_RESULT;
}

static Slot set(Thread *thread, Slot *args)
{
    if (!check_array(thread, args[0].ref))
        return NO_RESULT;
    const Class *component = object_class(args[0].ref)->component;
    if (component->primitive && args[2].ref == 0)
        return THROWN(throw_illegal_argument(thread, NULL));
    void *element = find_element(thread, args, false);
    if (element == NULL)
        return NO_RESULT;
    Slot value = args[2];
    if (component->primitive) {
        char type = unbox_value(args[2].ref, &value);
        return store(thread, args, element, type, value);
    }
    if (value.ref != 0 && !class_is_assignable(object_class(value.ref), component))
        return THROWN(throw_illegal_argument(thread, "array element type mismatch"));
    value_store(element, 'L', value);
    return NO_RESULT;
}

static Slot set_primitive(Thread *thread, Slot *args)
{
    char type = native_running(thread)->descriptor->text[strlen("(Ljava/lang/Object;I")];
    void *element = find_element(thread, args, true);
    return element == NULL ? NO_RESULT : store(thread, args, element, type, args[2]);
}

// The class of an array with that many more dimensions than `mirror`'s, or NULL with an exception pending.
static Class *array_class_for(Thread *thread, Ref mirror, int dimensions)
{
    Class *class = class_of_mirror(mirror);
    if (class->primitive == 'V' || (int)strspn(class->name->text, "[") + dimensions > MAX_ARRAY_DIMENSIONS) {
        throw_illegal_argument(thread, NULL);
        return NULL;
    }
    for (int i = 0; i < dimensions; i++)
        class = class_array_of(class);
    return class;
}

static bool try_new_array(Thread *thread, Slot *args)
{
    const Class *class = args[0].ref == 0 ? NULL : class_of_mirror(args[0].ref)->array_class;
    Ref array = class == NULL ? 0 : array_try_new(thread, class, args[1].i);
    if (array != 0)
        args[0].ref = array;
    return array != 0;
}

static Slot new_array(Thread *thread, Slot *args)
{
    if (args[0].ref == 0)
        return THROWN(throw_null_pointer(thread));
    Class *class = array_class_for(thread, args[0].ref, 1);
    return ref_result(class == NULL ? 0 : array_new(thread, class, args[1].i));
}

static Slot new_nested_array(Thread *thread, Slot *args)
{
    if (args[0].ref == 0 || args[1].ref == 0)
        return THROWN(throw_null_pointer(thread));
    int32_t lengths[MAX_ARRAY_DIMENSIONS];
    int dimensions = array_length(args[1].ref);
    if (dimensions < 1 || dimensions > MAX_ARRAY_DIMENSIONS)
        return THROWN(throw_illegal_argument(thread, NULL));
    memcpy(lengths, ARRAY_ELEMENTS(int32_t, args[1].ref), (size_t)dimensions * sizeof(int32_t));
    Class *class = array_class_for(thread, args[0].ref, dimensions);
    return ref_result(class == NULL ? 0 : array_new_nested(thread, class, lengths, dimensions));
}

#define ACCESSORS(Type)                                                                                      \
    {"get" #Type, NULL, .function = get_primitive},                                                          \
    {                                                                                                        \
        "set" #Type, NULL, .function = set_primitive                                                         \
    }

NATIVES(array, "java/lang/reflect/Array",
        {"getLength", NULL, .function = get_length, .intrinsic = try_get_length},
        {"newArray", NULL, .function = new_array, .intrinsic = try_new_array},
        {"multiNewArray", NULL, .function = new_nested_array}, {"get", NULL, .function = get},
        {"set", NULL, .function = set}, ACCESSORS(Boolean), ACCESSORS(Byte), ACCESSORS(Char),
        ACCESSORS(Short), ACCESSORS(Int), ACCESSORS(Long), ACCESSORS(Float), ACCESSORS(Double));
