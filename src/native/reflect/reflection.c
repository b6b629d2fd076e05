// Makes the objects of java.lang.reflect. Their `slot` is the member's index in its class.
#include "native/reflect/reflection.h"

#include "classfile/descriptor.h"
#include "loader/access.h"
#include "loader/initialize.h"
#include "loader/loader.h"
#include "loader/resolve.h"
#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/java_string.h"
#include "runtime/jdk/jdk.h"

#include <string.h>

Method *reflection_method_of(Ref executable)
{
    bool is_method = object_class(executable) == jdk.method_class;
    Class *class =
        class_of_mirror(object_get_ref(executable, is_method ? jdk.method_owner : jdk.constructor_owner));
    return &class->methods[OBJECT_FIELD(int32_t, executable,
                                        is_method ? jdk.method_slot : jdk.constructor_slot)];
}

Field *reflection_field_of(Ref field)
{
    Class *class = class_of_mirror(object_get_ref(field, jdk.field_owner));
    return &class->fields[OBJECT_FIELD(int32_t, field, jdk.field_slot)];
}

Ref reflection_allocate(Thread *thread, Class *class)
{
    if ((class->flags & (ACC_ABSTRACT | ACC_INTERFACE)) || class->component || class->primitive ||
        class == jdk.class_class) {
        SCRATCH_ARENA(scratch);
        return throw_new(thread, "java/lang/InstantiationException", "%s", describe_class(&scratch, class));
    }
    return class_is_initialized(class) || class_initialize(thread, class) ? object_new(thread, class) : 0;
}

Ref reflection_gather(Thread *thread, Class *component, const Ref *first)
{
    int32_t count = (int32_t)(thread->handle_top - first);
    Ref array = thread->exception != 0 ? 0 : array_new(thread, class_array_of(component), count);
    for (int32_t i = 0; array != 0 && i < count; i++)
        array_set_ref(array, i, first[i]);
    return array;
}

Ref reflection_attribute_bytes(Thread *thread, const Class *class, Attributes attributes, AttributeKind kind)
{
    if (attributes.count == 0 || thread->exception != 0)
        return 0;
    Attribute attribute = attribute_find(class->file, attributes, kind);
    Ref bytes =
        attribute.bytes == NULL ? 0 : array_new(thread, jdk.byte_array_class, (int32_t)attribute.length);
    if (bytes != 0)
        memcpy(ARRAY_ELEMENTS(char, bytes), attribute.bytes, attribute.length);
    return bytes;
}

Ref reflection_signature(Thread *thread, const Class *class, Attributes attributes)
{
    if (attributes.count == 0 || thread->exception != 0)
        return 0;
    Utf8 text = pool_utf8_bytes(class->file, attribute_index(class->file, attributes, ATTRIBUTE_Signature));
    return text.bytes == NULL ? 0 : string_from_utf8(thread, text.bytes, text.length);
}

Ref reflection_listed_classes(Thread *thread, Class *class, Attribute list)
{
    HANDLE_SCOPE(thread);
    const Ref *first = thread->handle_top;
    size_t count = list.bytes == NULL ? 0 : read_u2(list.bytes);
    for (size_t i = 1; i <= count && thread->exception == 0; i++) {
        const Class *listed = resolve_class(thread, class, read_u2(list.bytes + 2 * i));
        handle_new(thread, listed == NULL ? 0 : listed->mirror);
    }
    return reflection_gather(thread, jdk.class_class, first);
}

static Ref load_type(Thread *thread, const Class *user, const char **descriptor)
{
    const Class *type =
        thread->exception != 0 ? NULL : loader_load_type(thread, user->loader->definer, descriptor);
    return type != NULL && access_check_package_for(thread, user, type) ? type->mirror : 0;
}

// Leaves `*descriptor` at the return type.
static Ref load_parameter_types(Thread *thread, const Class *user, const char **descriptor)
{
    HANDLE_SCOPE(thread);
    const Ref *first = thread->handle_top;
    for (++*descriptor; **descriptor != ')' && thread->exception == 0;)
        handle_new(thread, load_type(thread, user, descriptor));
    ++*descriptor;
    return reflection_gather(thread, jdk.class_class, first);
}

// Runs the one constructor of Field, Method or Constructor. It takes the references in the handles from
// `first` on, and the `numbers` where its descriptor has an int or a boolean.
static Ref construct(Thread *thread, Class *class, const Ref *first, const int32_t *numbers)
{
    Handle object = handle_new(thread, thread->exception != 0 ? 0 : reflection_allocate(thread, class));
    if (*object == 0)
        return 0;
    Method *constructor = class->methods;
    while (constructor->name != jdk.constructor_name)
        constructor++;
    Slot args[16] = {{.ref = *object}};
    Slot *next = args + 1;
    for (const char *type = constructor->descriptor->text + 1; *type != ')'; type = descriptor_skip(type))
        *next++ = descriptor_kind(type) == 'A' ? (Slot){.ref = *first++} : (Slot){.i = *numbers++};
    return call_method(thread, constructor, args, NULL) ? *object : 0;
}

Ref reflection_new_executable(Thread *thread, Method *method)
{
    HANDLE_SCOPE(thread);
    Class *class = method->class;
    bool is_method = method->name != jdk.constructor_name;
    Attributes attributes = method->info == NULL ? (Attributes){0} : method->info->attributes;
    const char *descriptor = method->descriptor->text;

    const Ref *first = handle_new(thread, class->mirror);
    if (is_method)
        handle_new(thread, string_intern_symbol(thread, method->name));
    handle_new(thread, load_parameter_types(thread, class, &descriptor));
    if (is_method)
        handle_new(thread, load_type(thread, class, &descriptor));
    Attribute thrown = {0};
    if (attributes.count > 0)
        thrown = attribute_find(class->file, attributes, ATTRIBUTE_Exceptions);
    handle_new(thread, reflection_listed_classes(thread, class, thrown));
    handle_new(thread, reflection_signature(thread, class, attributes));
    static const AttributeKind kinds[] = {ATTRIBUTE_RuntimeVisibleAnnotations,
                                          ATTRIBUTE_RuntimeVisibleParameterAnnotations,
                                          ATTRIBUTE_AnnotationDefault};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        handle_new(thread, reflection_attribute_bytes(thread, class, attributes, kinds[i]));
    const int32_t numbers[] = {method->flags, (int32_t)(method - class->methods)};
    return construct(thread, is_method ? jdk.method_class : jdk.constructor_class, first, numbers);
}

Attributes reflection_field_attributes(const Field *field)
{
    const Class *class = field->class;
    return class->file == NULL ? (Attributes){0} : class->file->fields[field - class->fields].attributes;
}

Ref reflection_new_field(Thread *thread, Field *field)
{
    HANDLE_SCOPE(thread);
    const Class *class = field->class;
    Attributes attributes = reflection_field_attributes(field);
    const char *descriptor = field->descriptor->text;

    const Ref *first = handle_new(thread, class->mirror);
    handle_new(thread, string_intern_symbol(thread, field->name));
    handle_new(thread, load_type(thread, class, &descriptor));
    handle_new(thread, reflection_signature(thread, class, attributes));
    handle_new(thread,
               reflection_attribute_bytes(thread, class, attributes, ATTRIBUTE_RuntimeVisibleAnnotations));
    const int32_t numbers[] = {field->flags, field->trusted_final, (int32_t)(field - class->fields)};
    return construct(thread, jdk.field_class, first, numbers);
}
