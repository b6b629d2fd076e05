#include "loader/verify/types.h"

#include "classfile/descriptor.h"

// Exactly: byte stays byte.
static Type type_of_descriptor(const TypeSystem *types, const char *text)
{
    size_t dimensions = 0;
    while (text[dimensions] == '[')
        dimensions++;
    Type type = {.base = text[dimensions], .dimensions = (uint8_t)dimensions};
    if (type.base == TYPE_CLASS)
        type.name = narrow(descriptor_class_name(types->file->symbol_holder, text + dimensions));
    return type;
}

// On the stack, the small integer types are all int.
static Type on_stack(Type type)
{
    return type_is_object(type) ? type : type_simple(descriptor_kind(&type.base));
}

Type type_of_class(Symbol name)
{
    return (Type){.base = TYPE_CLASS, .name = narrow(name)};
}

Type type_of_entry(const TypeSystem *types, uint16_t index)
{
    if (index == types->file->this_class)
        return types->this_type;
    Symbol name = pool_class_name(types->file, index);
    return name->text[0] == '[' ? type_of_descriptor(types, name->text) : type_of_class(name);
}

Type type_of_elements(Type array)
{
    if (array.base == TYPE_NULL)
        return array;
    array.dimensions--;
    return on_stack(array);
}

const TypeSignature *type_signature(TypeSystem *types, Symbol descriptor)
{
    TypeSignature *signature = table_get(&types->signatures, descriptor);
    if (signature != NULL)
        return signature;
    const char *text = descriptor->text;
    size_t count = *text == '(' ? (size_t)descriptor_argument_count(descriptor) : 0;
    signature = arena_allocate(&types->arena, sizeof *signature + count * sizeof(Type));
    if (*text == '(') {
        for (text++; *text != ')'; text = descriptor_skip(text)) {
            signature->arguments[signature->argument_count++] = on_stack(type_of_descriptor(types, text));
            signature->argument_slots += kind_slots(*text);
        }
        text++;
    }
    signature->result = on_stack(type_of_descriptor(types, text));
    table_put(&types->signatures, &types->arena, descriptor, signature);
    return signature;
}

Symbol verify_missing_ancestor(const KnownClass *class)
{
    while (class->super != NULL)
        class = class->super;
    return class->file->super_name;
}

static const KnownClass *find_class(TypeSystem *types, Type type)
{
    if (type.name == types->this_type.name)
        return types->class;
    Symbol name = widen(type.name);
    const KnownClass *class = table_get(&types->classes, name);
    if (class != NULL || types->load_failed)
        return class;
    class = types->client->load(types->client->context, name);
    if (class != NULL)
        table_put(&types->classes, &types->arena, name, (void *)class);
    else
        types->load_failed = !types->client->trust_missing_classes;
    return class;
}

// A class with a missing ancestor is as good as missing: nothing can be held against it.
static const KnownClass *load(TypeSystem *types, Type type)
{
    const KnownClass *class = find_class(types, type);
    return class != NULL && verify_missing_ancestor(class) == NULL ? class : NULL;
}

static bool is_interface(const KnownClass *class)
{
    return class->file->flags & ACC_INTERFACE;
}

static bool is_same_class(const KnownClass *first, const KnownClass *second)
{
    return first->name == second->name && first->loader == second->loader;
}

static bool is_subclass(const KnownClass *class, const KnownClass *super)
{
    while (class != NULL && !is_same_class(class, super))
        class = class->super;
    return class != NULL;
}

// How many levels of an array hold references.
static int object_dimensions(Type type)
{
    return type.base == TYPE_CLASS ? type.dimensions : type.dimensions - 1;
}

static bool is_interface_of_arrays(Type type)
{
    Symbol name = widen(type.name);
    return name == symbol_of("java/lang/Cloneable") || name == symbol_of("java/io/Serializable");
}

// JVMS 4.10.1.2: any class passes for any interface, since invokeinterface checks again when it runs.
// Classes are loaded in the order that java loads them, which a program can observe.
static bool is_assignable_to_class(TypeSystem *types, Type from, Type to)
{
    if (type_equals(to, types->object_type))
        return true;
    const KnownClass *target = load(types, to);
    if (from.dimensions > 0)
        return is_interface_of_arrays(to);
    if (target == NULL || is_interface(target))
        return !types->load_failed;
    const KnownClass *source = load(types, from);
    return source == NULL ? !types->load_failed : is_subclass(source, target);
}

bool type_is_assignable(TypeSystem *types, Type from, Type to)
{
    if (type_equals(from, to) || to.base == TYPE_TOP)
        return true;
    if (from.base == TYPE_NULL)
        return type_is_object(to);
    if (to.base != TYPE_CLASS || from.dimensions < to.dimensions)
        return false;
    from.dimensions -= to.dimensions;
    // Here java's older verifier decides by the name alone.
    if (types->inferring && object_dimensions(from) > 0)
        return to.name == types->object_type.name || is_interface_of_arrays(to);
    to.dimensions = 0;
    return type_is_object(from) && is_assignable_to_class(types, from, to);
}

static size_t depth_of(const KnownClass *class)
{
    size_t depth = 0;
    for (; class->super != NULL; class = class->super)
        depth++;
    return depth;
}

// A class that is missing but trusted stands for the result, which so stays trusted.
static Type common_superclass(TypeSystem *types, Type old, Type arriving)
{
    if (type_equals(old, types->object_type) || type_equals(arriving, types->object_type))
        return types->object_type;
    const KnownClass *first = load(types, old);
    if (first == NULL || is_interface(first))
        return first == NULL ? old : types->object_type;
    const KnownClass *second = load(types, arriving);
    if (second == NULL)
        return arriving;
    size_t first_depth = depth_of(first);
    size_t second_depth = depth_of(second);
    for (; first_depth > second_depth; first_depth--)
        first = first->super;
    for (; second_depth > first_depth; second_depth--)
        second = second->super;
    for (; !is_same_class(first, second) && first->super != NULL; second = second->super)
        first = first->super;
    return type_of_class(first->name);
}

// JVMS 4.10.2.2.
Type type_merge(TypeSystem *types, Type old, Type arriving)
{
    if (type_equals(old, arriving))
        return old;
    if (!type_is_object(old) || !type_is_object(arriving))
        return type_simple(TYPE_TOP);
    if (old.base == TYPE_NULL || arriving.base == TYPE_NULL)
        return old.base == TYPE_NULL ? arriving : old;
    int old_dimensions = object_dimensions(old);
    int arriving_dimensions = object_dimensions(arriving);
    Type merged = types->object_type;
    if (old.base == TYPE_CLASS && arriving.base == TYPE_CLASS && old.dimensions == arriving.dimensions) {
        old.dimensions = arriving.dimensions = 0;
        merged = common_superclass(types, old, arriving);
    }
    merged.dimensions =
        (uint8_t)(old_dimensions < arriving_dimensions ? old_dimensions : arriving_dimensions);
    return merged;
}

const KnownClass *type_find_superclass(const TypeSystem *types, Symbol name)
{
    const KnownClass *class = types->class->super;
    while (class != NULL && class->file->name != name)
        class = class->super;
    return class;
}

static size_t package_length(Symbol name)
{
    const char *slash = strrchr(name->text, '/');
    return slash != NULL ? (size_t)(slash - name->text) : 0;
}

bool verify_same_package(const KnownClass *first, const KnownClass *second)
{
    size_t length = package_length(first->file->name);
    return first->loader == second->loader && length == package_length(second->file->name) &&
           memcmp(first->file->name->text, second->file->name->text, length) == 0;
}

const MemberInfo *verify_find_member(const ClassFile *file, Symbol name, Symbol descriptor)
{
    bool method = descriptor->text[0] == '(';
    const MemberInfo *members = method ? file->methods : file->fields;
    for (size_t i = 0, count = method ? file->method_count : file->field_count; i < count; i++) {
        if (members[i].name == name && members[i].descriptor == descriptor)
            return &members[i];
    }
    return NULL;
}

bool type_is_protected_elsewhere(TypeSystem *types, MemberRef member)
{
    const KnownClass *owner = type_find_superclass(types, member.class_name);
    for (; owner != NULL; owner = owner->super) {
        const MemberInfo *declared = verify_find_member(owner->file, member.name, member.descriptor);
        if (declared != NULL)
            return (declared->flags & ACC_PROTECTED) && !verify_same_package(types->class, owner);
    }
    return false;
}
