// JNI: arrays, and the critical regions that give foreign code their elements in place.
#include "native/jni/env.h"

#include "runtime/exception.h"

#include <stdlib.h>
#include <string.h>

static unsigned element_shift(Ref array)
{
    return object_class(array)->shape.element_shift;
}

static jsize get_length(JNIEnv *env UNUSED, jarray array)
{
    JNI_ENTRY;
    return array_length(jni_ref(array));
}

static jobjectArray new_object_array(JNIEnv *env UNUSED, jsize length, jclass component, jobject initial)
{
    JNI_ENTRY;
    Ref array = array_new(thread, class_array_of(jni_class(component)), length);
    for (jsize i = 0; array != 0 && initial != NULL && i < length; i++)
        array_set_ref(array, i, jni_ref(initial));
    return jni_local(thread, array);
}

static bool check_index(Thread *thread, Ref array, jsize index)
{
    return (uint32_t)index < (uint32_t)array_length(array) ||
           throw_array_index(thread, index, array_length(array));
}

static jobject get_element(JNIEnv *env UNUSED, jobjectArray array, jsize index)
{
    JNI_ENTRY;
    if (!check_index(thread, jni_ref(array), index))
        return NULL;
    return jni_local(thread, ARRAY_ELEMENTS(Ref, jni_ref(array))[index]);
}

static void set_element(JNIEnv *env UNUSED, jobjectArray array, jsize index, jobject element)
{
    JNI_ENTRY;
    if (!check_index(thread, jni_ref(array), index))
        return;
    Ref value = jni_ref(element);
    if (value != 0 && !class_is_assignable(object_class(value), object_class(jni_ref(array))->component))
        throw_array_store(thread, object_class(value));
    else
        array_set_ref(jni_ref(array), index, value);
}

static jarray new_primitive_array(char letter, jsize length)
{
    JNI_ENTRY;
    return jni_local(thread, array_new(thread, class_array_of(class_primitive(letter)), length));
}

static void *copy_elements(jarray array, jboolean *is_copy)
{
    JNI_ENTRY;
    size_t size = (size_t)array_length(jni_ref(array)) << element_shift(jni_ref(array));
    void *copy = malloc(size + 1);
    if (copy == NULL) {
        throw_out_of_memory(thread, "No native memory for a copy of an array");
        return NULL;
    }
    if (is_copy != NULL)
        *is_copy = JNI_TRUE;
    return memcpy(copy, ARRAY_ELEMENTS(char, jni_ref(array)), size);
}

static void release_elements(jarray array, void *copy, jint mode)
{
    if (mode != JNI_ABORT) {
        JNI_ENTRY;
        Ref target = jni_ref(array);
        memcpy(ARRAY_ELEMENTS(char, target), copy, (size_t)array_length(target) << element_shift(target));
    }
    if (mode != JNI_COMMIT)
        free(copy);
}

// NULL if the region is empty or, with an exception pending, out of bounds.
static char *find_region(Thread *thread, Ref array, jsize start, jsize length)
{
    const char *error = "java/lang/ArrayIndexOutOfBoundsException";
    if (length < 0)
        throw_new(thread, error, "Length %d is negative", length);
    else if (start < 0 || start > array_length(array) - length)
        throw_new(thread, error, "Array region %d..%lld out of bounds for length %d", start,
                  (long long)start + length, array_length(array));
    else if (length > 0)
        return ARRAY_ELEMENTS(char, array) + ((size_t)start << element_shift(array));
    return NULL;
}

static void get_region(jarray array, jsize start, jsize length, void *buffer)
{
    JNI_ENTRY;
    const char *region = find_region(thread, jni_ref(array), start, length);
    if (region != NULL)
        memcpy(buffer, region, (size_t)length << element_shift(jni_ref(array)));
}

static void set_region(jarray array, jsize start, jsize length, const void *buffer)
{
    JNI_ENTRY;
    char *region = find_region(thread, jni_ref(array), start, length);
    if (region != NULL)
        memcpy(region, buffer, (size_t)length << element_shift(jni_ref(array)));
}

static void *enter_critical(JNIEnv *env UNUSED, jarray array, jboolean *is_copy)
{
    JNI_ENTRY;
    jni_env.critical_depth++;
    if (is_copy != NULL)
        *is_copy = JNI_FALSE;
    return ARRAY_ELEMENTS(char, jni_ref(array));
}

static void leave_critical(JNIEnv *env UNUSED, jarray array UNUSED, void *elements UNUSED, jint mode UNUSED)
{
    JNI_ENTRY;
    if (jni_env.critical_depth > 0)
        jni_env.critical_depth--;
}

// NOLINTBEGIN(bugprone-macro-parentheses): `type` is a type.
#define DEFINE_ARRAY_FUNCTIONS(Name, type, letter, member)                                                   \
    static jarray new_##type##_array(JNIEnv *env UNUSED, jsize length)                                       \
    {                                                                                                        \
        return new_primitive_array(letter, length);                                                          \
    }                                                                                                        \
    static type *get_##type##_elements(JNIEnv *env UNUSED, jarray array, jboolean *is_copy)                  \
    {                                                                                                        \
        return copy_elements(array, is_copy);                                                                \
    }                                                                                                        \
    static void release_##type##_elements(JNIEnv *env UNUSED, jarray array, type *copy, jint mode)           \
    {                                                                                                        \
        release_elements(array, copy, mode);                                                                 \
    }                                                                                                        \
    static void get_##type##_region(JNIEnv *env UNUSED, jarray array, jsize start, jsize length, type *to)   \
    {                                                                                                        \
        get_region(array, start, length, to);                                                                \
    }                                                                                                        \
    static void set_##type##_region(JNIEnv *env UNUSED, jarray array, jsize start, jsize length,             \
                                    const type *from)                                                        \
    {                                                                                                        \
        set_region(array, start, length, from);                                                              \
    }
// NOLINTEND(bugprone-macro-parentheses)

JNI_PRIMITIVE_TYPES(DEFINE_ARRAY_FUNCTIONS)

#define ADD_ARRAY_FUNCTIONS(Name, type, letter, member)                                                      \
    functions->New##Name##Array = new_##type##_array;                                                        \
    functions->Get##Name##ArrayElements = get_##type##_elements;                                             \
    functions->Release##Name##ArrayElements = release_##type##_elements;                                     \
    functions->Get##Name##ArrayRegion = get_##type##_region;                                                 \
    functions->Set##Name##ArrayRegion = set_##type##_region;

void jni_add_arrays(JniTable *table)
{
    JniFunctions *functions = &table->functions;
    functions->GetArrayLength = get_length;
    functions->NewObjectArray = new_object_array;
    functions->GetObjectArrayElement = get_element;
    functions->SetObjectArrayElement = set_element;
    functions->GetPrimitiveArrayCritical = enter_critical;
    functions->ReleasePrimitiveArrayCritical = leave_critical;
    JNI_PRIMITIVE_TYPES(ADD_ARRAY_FUNCTIONS)
}
