// The members that a class declares, as java.lang.Class and java.lang.reflect hand them out.
#include "loader/initialize.h"
#include "loader/loader.h"
#include "native/native.h"
#include "native/reflect/reflection.h"
#include "runtime/call.h"
#include "runtime/describe.h"
#include "runtime/exception.h"
#include "runtime/java_string.h"
#include "runtime/jdk/jdk.h"

// As under java, asking for members links the class, so a VerifyError shows here.
static Class *linked_receiver(Thread *thread, const Slot *args)
{
    Class *class = class_of_mirror(args[0].ref);
    return class->component != NULL || class->primitive || class_link(thread, class) ? class : NULL;
}

static Slot get_fields(Thread *thread, Slot *args)
{
    Class *class = linked_receiver(thread, args);
    const Ref *first = thread->handle_top;
    for (size_t i = 0; thread->exception == 0 && i < class->field_count; i++) {
        if (!args[1].i || (class->fields[i].flags & ACC_PUBLIC))
            handle_new(thread, reflection_new_field(thread, &class->fields[i]));
    }
    return ref_result(reflection_gather(thread, jdk.field_class, first));
}

static Slot get_executables(Thread *thread, Slot *args, Class *kind)
{
    Class *class = linked_receiver(thread, args);
    const Ref *first = thread->handle_top;
    for (size_t i = 0; thread->exception == 0 && i < class->method_count; i++) {
        Method *method = &class->methods[i];
        bool wanted =
            kind == jdk.method_class ? method->name->text[0] != '<' : method->name == jdk.constructor_name;
        if (wanted && (!args[1].i || (method->flags & ACC_PUBLIC)))
            handle_new(thread, reflection_new_executable(thread, method));
    }
    return ref_result(reflection_gather(thread, kind, first));
}

static Slot get_methods(Thread *thread, Slot *args)
{
    return get_executables(thread, args, jdk.method_class);
}

static Slot get_constructors(Thread *thread, Slot *args)
{
    return get_executables(thread, args, jdk.constructor_class);
}

// The object comes as a handle because making `value` may move it.
static void set_field(Handle object, uint32_t offset, Ref value)
{
    object_set_ref(*object, offset, value);
}

static Ref new_accessor(Thread *thread, const Class *record, Symbol name, Symbol type)
{
    SCRATCH_ARENA(scratch);
    Symbol descriptor = symbol_of_in(&scratch, arena_format(&scratch, "()%s", type->text));
    Method *accessor = class_declared_method(record, name, descriptor);
    return accessor == NULL || thread->exception != 0 ? 0 : reflection_new_executable(thread, accessor);
}

// `entry` is a record_component_info (JVMS 4.7.30).
static Ref new_component(Thread *thread, Class *kind, Class *record, const uint8_t *entry,
                         Attributes attributes)
{
    HANDLE_SCOPE(thread);
    Symbol name = pool_utf8(record->file, read_u2(entry));
    Symbol descriptor = pool_utf8(record->file, read_u2(entry + 2));
    const char *type_text = descriptor->text;
    const Class *type = loader_load_type(thread, record->loader->definer, &type_text);
    Handle component = handle_new(thread, type == NULL ? 0 : object_new(thread, kind));
    if (*component == 0)
        return 0;
    set_field(component, jdk.component_owner, record->mirror);
    set_field(component, jdk.component_type, type->mirror);
    set_field(component, jdk.component_name, string_intern_symbol(thread, name));
    set_field(component, jdk.component_accessor, new_accessor(thread, record, name, descriptor));
    Ref signature = reflection_signature(thread, record, attributes);
    set_field(component, jdk.component_signature, signature != 0 ? string_intern(thread, signature) : 0);
    set_field(component, jdk.component_annotations,
              reflection_attribute_bytes(thread, record, attributes, ATTRIBUTE_RuntimeVisibleAnnotations));
    set_field(
        component, jdk.component_type_annotations,
        reflection_attribute_bytes(thread, record, attributes, ATTRIBUTE_RuntimeVisibleTypeAnnotations));
    return *component;
}

static Slot get_record_components(Thread *thread, Slot *args)
{
    Class *record = class_of_mirror(args[0].ref);
    const ClassFile *file = record->file;
    const uint8_t *list =
        file == NULL ? NULL : attribute_find(file, file->attributes, ATTRIBUTE_Record).bytes;
    Class *kind = list == NULL ? NULL : call_class(thread, "java/lang/reflect/RecordComponent");
    if (kind == NULL)
        return NO_RESULT;
    const Ref *first = thread->handle_top;
    const uint8_t *entry = list + 2;
    for (size_t left = read_u2(list); left > 0 && thread->exception == 0; left--) {
        Attributes attributes = {(uint32_t)(entry + 6 - file->bytes), read_u2(entry + 4)};
        handle_new(thread, new_component(thread, kind, record, entry, attributes));
        for (Attribute skipped; attribute_next(file, &attributes, &skipped);)
            continue;
        entry = file->bytes + attributes.offset;
    }
    return ref_result(reflection_gather(thread, kind, first));
}

NATIVES(class, "java/lang/Class", {"getDeclaredFields0", NULL, .function = get_fields},
        {"getDeclaredMethods0", NULL, .function = get_methods},
        {"getDeclaredConstructors0", NULL, .function = get_constructors},
        {"getRecordComponents0", NULL, .function = get_record_components});

// JVMS 4.7.24. Java checks the names and flags, and turns IllegalArgumentException into its own complaint.
static Slot get_parameters(Thread *thread, Slot *args)
{
    const Method *method = reflection_method_of(args[0].ref);
    const ClassFile *file = method->class->file;
    const uint8_t *list =
        method->info == NULL
            ? NULL
            : attribute_find(file, method->info->attributes, ATTRIBUTE_MethodParameters).bytes;
    Class *kind = list == NULL ? NULL : call_class(thread, "java/lang/reflect/Parameter");
    if (kind == NULL)
        return NO_RESULT;
    const Ref *first = thread->handle_top;
    for (size_t i = 0; i < list[0] && thread->exception == 0; i++) {
        uint16_t name_index = read_u2(list + 1 + 4 * i);
        Symbol name = pool_utf8(file, name_index);
        if (name == NULL && name_index != 0)
            return THROWN(
                throw_new(thread, "java/lang/IllegalArgumentException", "Wrong type at constant pool index"));
        Ref text = name == NULL ? 0 : string_intern_symbol(thread, name);
        if (thread->exception == 0)
            handle_new(thread, call_new(thread, JDK_NEW_PARAMETER, text, read_u2(list + 3 + 4 * i),
                                        args[0].ref, (int)i));
    }
    return ref_result(reflection_gather(thread, kind, first));
}

static Slot get_method_type_annotations(Thread *thread, Slot *args)
{
    const Method *method = reflection_method_of(args[0].ref);
    if (method->info == NULL)
        return NO_RESULT;
    return ref_result(reflection_attribute_bytes(thread, method->class, method->info->attributes,
                                                 ATTRIBUTE_RuntimeVisibleTypeAnnotations));
}

static Slot get_field_type_annotations(Thread *thread, Slot *args)
{
    const Field *field = reflection_field_of(args[0].ref);
    return ref_result(reflection_attribute_bytes(thread, field->class, reflection_field_attributes(field),
                                                 ATTRIBUTE_RuntimeVisibleTypeAnnotations));
}

NATIVES(executable, "java/lang/reflect/Executable", {"getParameters0", NULL, .function = get_parameters},
        {"getTypeAnnotationBytes0", NULL, .function = get_method_type_annotations});

NATIVES(field, "java/lang/reflect/Field",
        {"getTypeAnnotationBytes0", NULL, .function = get_field_type_annotations});
