// Compares two versions of a class file.
#include "classfile/bytecode.h"
#include "loader/access.h"
#include "loader/verify/verify.h"
#include "native/jvmti/transform.h"

typedef struct {
    const ClassFile *old, *new;
} Versions;

// Dynamic constants may name each other without end.
enum { DEEPEST_CONSTANT = 16 };

static bool same_constant(Versions files, uint16_t old, uint16_t new, int depth);

static bool same_bootstrap_method(Versions files, uint16_t old_index, uint16_t new_index, int depth)
{
    BootstrapMethod old = class_file_bootstrap_method(files.old, old_index);
    BootstrapMethod new = class_file_bootstrap_method(files.new, new_index);
    bool same = old.argument_count == new.argument_count &&same_constant(files, old.method_handle_index,
                                                                         new.method_handle_index, depth);
    for (size_t i = 0; same && i < old.argument_count; i++)
        same = same_constant(files, bootstrap_argument(old, i), bootstrap_argument(new, i), depth);
    return same;
}

static bool same_constant(Versions files, uint16_t old, uint16_t new, int depth)
{
    ConstantTag tag = pool_tag(files.old, old);
    if (tag != pool_tag(files.new, new) || ++depth > DEEPEST_CONSTANT)
        return false;
    if (tag == CONSTANT_None || tag == CONSTANT_Utf8)
        return pool_utf8(files.old, old) == pool_utf8(files.new, new);
    if (tag <= CONSTANT_Double)
        return pool_number_bits(files.old, old) == pool_number_bits(files.new, new);
    uint16_t old_first = pool_operand(files.old, old, 0), new_first = pool_operand(files.new, new, 0);
    if (tag == CONSTANT_Class || tag == CONSTANT_String || tag == CONSTANT_MethodType)
        return same_constant(files, old_first, new_first, depth);
    bool same_first = tag == CONSTANT_MethodHandle ? old_first == new_first
                      : tag >= CONSTANT_Dynamic    ? same_bootstrap_method(files, old_first, new_first, depth)
                                                   : same_constant(files, old_first, new_first, depth);
    return same_first &&
           same_constant(files, pool_operand(files.old, old, 1), pool_operand(files.new, new, 1), depth);
}

bool versions_are_equivalent(const ClassFile *old_file, const MethodInfo *old, const ClassFile *new_file,
                             const MethodInfo *new)
{
    if (old->code == NULL || new->code == NULL || old->code->length != new->code->length)
        return old->code == new->code;
    for (uint32_t pc = 0; pc < old->code->length;) {
        Instruction before = bytecode_decode(old->code->bytes, pc),
                    after = bytecode_decode(new->code->bytes, pc);
        OperandFormat format = opcode_forms[before.opcode].operands;
        bool names_constant = format >= OPERANDS_POOL_BYTE && format <= OPERANDS_DIMENSIONS;
        if (names_constant ? before.opcode != after.opcode || before.immediate != after.immediate ||
                                 !same_constant((Versions){old_file, new_file}, before.index, after.index, 0)
                           : memcmp(old->code->bytes + pc, new->code->bytes + pc, before.length) != 0)
            return false;
        pc += before.length;
    }
    return true;
}

static bool same_supertypes(Versions files)
{
    bool same = files.old->super_name == files.new->super_name &&files.old->interface_count ==
                files.new->interface_count;
    for (size_t i = 0; same && i < files.old->interface_count; i++)
        same =
            same_constant(files, class_file_interface(files.old, i), class_file_interface(files.new, i), 0);
    return same;
}

static bool same_fields(Versions files)
{
    bool same = files.old->field_count == files.new->field_count;
    for (size_t i = 0; same && i < files.old->field_count; i++) {
        const FieldInfo *old = &files.old->fields[i], *new = &files.new->fields[i];
        same = old->name == new->name && old->descriptor == new->descriptor && old->flags == new->flags;
    }
    return same;
}

// The classes may come in any order.
static bool same_class_list(Versions files, AttributeKind kind)
{
    Attribute old = attribute_find(files.old, files.old->attributes, kind);
    Attribute new = attribute_find(files.new, files.new->attributes, kind);
    bool same = old.length == new.length;
    for (uint32_t at = 2; same && at < old.length; at += 2)
        same = class_list_contains(files.new, new, pool_class_name(files.old, read_u2(old.bytes + at)));
    return same;
}

// JVMS 4.7.30: a component is a name, a descriptor and attributes.
static const uint8_t *skip_component(const uint8_t *component)
{
    const uint8_t *next = component + 6;
    for (size_t count = read_u2(component + 4); count > 0; count--)
        next += 6 + read_u4(next + 2);
    return next;
}

static uint16_t signature_of_component(const ClassFile *file, const uint8_t *component)
{
    Attributes attributes = {(uint32_t)(component + 6 - file->bytes), read_u2(component + 4)};
    return attribute_index(file, attributes, ATTRIBUTE_Signature);
}

static bool same_components(Versions files)
{
    const uint8_t *old = attribute_find(files.old, files.old->attributes, ATTRIBUTE_Record).bytes;
    const uint8_t *new = attribute_find(files.new, files.new->attributes, ATTRIBUTE_Record).bytes;
    if (old == NULL || new == NULL || read_u2(old) != read_u2(new))
        return old == new;
    size_t count = read_u2(old);
    for (old += 2, new += 2; count-- > 0; old = skip_component(old), new = skip_component(new)) {
        if (!same_constant(files, read_u2(old), read_u2(new), 0) ||
            !same_constant(files, read_u2(old + 2), read_u2(new + 2), 0) ||
            !same_constant(files, signature_of_component(files.old, old),
                           signature_of_component(files.new, new), 0))
            return false;
    }
    return true;
}

static bool same_attributes(Versions files)
{
    return same_constant(files, attribute_index(files.old, files.old->attributes, ATTRIBUTE_NestHost),
                         attribute_index(files.new, files.new->attributes, ATTRIBUTE_NestHost), 0) &&
           same_class_list(files, ATTRIBUTE_NestMembers) &&
           same_class_list(files, ATTRIBUTE_PermittedSubclasses) && same_components(files);
}

jvmtiError versions_check(const ClassFile *old, const ClassFile *new)
{
    Versions files = {old, new};
    REQUIRE(old->name == new->name, NAMES_DONT_MATCH);
    REQUIRE(same_supertypes(files), UNSUPPORTED_REDEFINITION_HIERARCHY_CHANGED);
    REQUIRE(old->flags == new->flags, UNSUPPORTED_REDEFINITION_CLASS_MODIFIERS_CHANGED);
    REQUIRE(same_attributes(files), UNSUPPORTED_REDEFINITION_CLASS_ATTRIBUTE_CHANGED);
    REQUIRE(same_fields(files), UNSUPPORTED_REDEFINITION_SCHEMA_CHANGED);
    for (const MethodInfo *method = new->methods; method < new->methods + new->method_count; method++) {
        const MethodInfo *before = verify_find_member(old, method->name, method->descriptor);
        REQUIRE(before != NULL, UNSUPPORTED_REDEFINITION_METHOD_ADDED);
        REQUIRE(((before->flags ^ method->flags) & ~ACC_NATIVE) == 0,
                UNSUPPORTED_REDEFINITION_METHOD_MODIFIERS_CHANGED);
    }
    REQUIRE(old->method_count == new->method_count, UNSUPPORTED_REDEFINITION_METHOD_DELETED);
    return OK;
}
