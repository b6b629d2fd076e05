// The format checks of attributes (JVMS 4.7). Annotations are left to reflection, and stack maps to the
// verifier.
#include "classfile/format.h"

#include "classfile/descriptor.h"

#include <stdlib.h>

#define KIND_BIT(name) ((uint32_t)1 << ATTRIBUTE_##name)

static const uint32_t repeatable_kinds = KIND_BIT(LineNumberTable) | KIND_BIT(LocalVariableTable) |
                                         KIND_BIT(LocalVariableTypeTable) | KIND_BIT(Exceptions) |
                                         KIND_BIT(Synthetic) | KIND_BIT(Deprecated);
static const uint32_t nest_kinds = KIND_BIT(NestHost) | KIND_BIT(NestMembers);
static const uint32_t module_kinds = KIND_BIT(Module) | KIND_BIT(ModulePackages) | KIND_BIT(ModuleMainClass);
static const uint32_t type_annotation_kinds =
    KIND_BIT(RuntimeVisibleTypeAnnotations) | KIND_BIT(RuntimeInvisibleTypeAnnotations);

static bool wrong_length(FormatCheck *check, Attribute attribute)
{
    return format_fail(check, "Wrong %s attribute length %u",
                       attribute_kind_name(attribute_kind(check->file, attribute)), attribute.length);
}

static bool check_length(FormatCheck *check, Attribute attribute, uint32_t length)
{
    return attribute.length == length || wrong_length(check, attribute);
}

// A count, and that many entries.
static bool check_table(FormatCheck *check, Attribute attribute, uint32_t entry_size)
{
    return check_length(check, attribute,
                        attribute.length < 2 ? 2 : 2 + entry_size * read_u2(attribute.bytes));
}

static bool check_optional_index(FormatCheck *check, uint16_t index, ConstantTag tag, const char *what)
{
    return index == 0 || format_check_index(check, index, tag, what);
}

static bool check_text_index(FormatCheck *check, Attribute attribute, const char *what)
{
    return check_length(check, attribute, 2) &&
           format_check_index(check, read_u2(attribute.bytes), CONSTANT_Utf8, what);
}

// `role` is what the class is to this one.
static bool check_class_index(FormatCheck *check, uint16_t index, const char *role)
{
    return pool_tag(check->file, index) == CONSTANT_Class ||
           format_fail(check, "%s class_info_index %u has bad constant type", role, index);
}

static bool check_class_list(FormatCheck *check, Attribute attribute, const char *role)
{
    bool sound = check_table(check, attribute, 2);
    for (uint32_t at = 2; sound && at < attribute.length; at += 2)
        sound = check_class_index(check, read_u2(attribute.bytes + at), role);
    return sound;
}

static bool check_constant_value(FormatCheck *check, Attribute attribute, const FieldInfo *field)
{
    if (!check_length(check, attribute, 2))
        return false;
    uint16_t index = read_u2(attribute.bytes);
    ConstantTag tag = pool_tag(check->file, index);
    char kind = descriptor_kind(field->descriptor->text);
    if (kind == 'A') {
        return (tag == CONSTANT_String && strcmp(field->descriptor->text, "Ljava/lang/String;") == 0) ||
               format_fail(check, "Bad string initial value");
    }
    return (tag != CONSTANT_Dynamic && pool_loadable_kind(check->file, index) == kind) ||
           format_fail(check, "Inconsistent constant value type");
}

static bool check_line_numbers(FormatCheck *check, Attribute attribute, const CodeAttribute *code)
{
    bool sound = check_table(check, attribute, 4);
    for (uint32_t at = 2; sound && at < attribute.length; at += 4)
        sound = read_u2(attribute.bytes + at) < code->length ||
                format_fail(check, "Invalid pc in LineNumberTable");
    return sound;
}

static bool check_local_variables(FormatCheck *check, Attribute attribute, AttributeKind kind,
                                  const CodeAttribute *code)
{
    if (!check_table(check, attribute, 10))
        return false;
    const char *table = attribute_kind_name(kind);
    for (const uint8_t *entry = attribute.bytes + 2; entry < attribute.bytes + attribute.length;
         entry += 10) {
        uint32_t start = read_u2(entry);
        uint16_t name = read_u2(entry + 4);
        uint16_t type = read_u2(entry + 6);
        uint32_t slot = read_u2(entry + 8);
        if (start >= code->length)
            return format_fail(check, "Invalid pc %u in %s", start, table);
        if (start + read_u2(entry + 2) > code->length)
            return format_fail(check, "Invalid length %u in %s", read_u2(entry + 2), table);
        bool generic = kind == ATTRIBUTE_LocalVariableTypeTable;
        if (generic ? !format_check_text(check, name, TEXT_FIELD_NAME) ||
                          !format_check_index(check, type, CONSTANT_Utf8, "a local variable's signature")
                    : !format_check_field(check, name, type))
            return false;
        if (slot + (generic ? 1 : kind_slots(*pool_utf8_bytes(check->file, type).bytes)) > code->max_locals)
            return format_fail(check, "Invalid index %u in %s", slot, table);
    }
    return true;
}

typedef struct {
    uint64_t *keys; // start, length, name and slot
    size_t count;
} Variables;

static Variables collect_variables(FormatCheck *check, const CodeAttribute *code, AttributeKind kind)
{
    Variables variables = {0};
    size_t capacity = 0;
    Attribute table;
    for (Attributes rest = code->attributes; attribute_next(check->file, &rest, &table);)
        capacity += table.length / 10;
    variables.keys = ARENA_NEW(&check->scratch, uint64_t, capacity);
    for (Attributes rest = code->attributes; attribute_next(check->file, &rest, &table);) {
        if (attribute_kind(check->file, table) != kind)
            continue;
        for (const uint8_t *entry = table.bytes + 2; entry < table.bytes + table.length; entry += 10)
            variables.keys[variables.count++] = (read_u8(entry) & ~(uint64_t)UINT16_MAX) | read_u2(entry + 8);
    }
    return variables;
}

static const char *variable_name(const FormatCheck *check, uint64_t key)
{
    return pool_utf8(check->file, (uint16_t)(key >> 16))->text;
}

// No variable is listed twice, and each that has a generic type is listed.
static bool check_variables_agree(FormatCheck *check, const CodeAttribute *code)
{
    Variables plain = collect_variables(check, code, ATTRIBUTE_LocalVariableTable);
    const uint64_t *twice = format_find_duplicate(plain.keys, plain.count);
    if (twice != NULL)
        return format_fail(check, "Duplicated LocalVariableTable attribute entry for '%s'",
                           variable_name(check, *twice));
    if (plain.count == 0)
        return true;
    Variables generic = collect_variables(check, code, ATTRIBUTE_LocalVariableTypeTable);
    twice = format_find_duplicate(generic.keys, generic.count);
    if (twice != NULL) {
        return format_fail(check, "Duplicated LocalVariableTypeTable attribute entry for '%s'",
                           variable_name(check, *twice));
    }
    for (size_t i = 0; i < generic.count; i++) {
        if (bsearch(&generic.keys[i], plain.keys, plain.count, sizeof *plain.keys, format_compare_keys) ==
            NULL) {
            return format_throw(check, CLASS_FORMAT_ERROR,
                                "LVTT entry for '%s' in class file %s does not match any LVT entry",
                                variable_name(check, generic.keys[i]), check->name);
        }
    }
    return true;
}

static bool check_code(FormatCheck *check, const MethodInfo *method)
{
    const CodeAttribute *code = method->code;
    if (code->length == 0 || code->length > UINT16_MAX)
        return format_fail(check, "Invalid method Code length %u", code->length);
    for (size_t i = 0; i < code->handler_count; i++) {
        ExceptionHandler handler = code_handler(code, i);
        if (handler.start_pc >= handler.end_pc || handler.end_pc > code->length)
            return format_fail(check, "Illegal exception table range");
        if (handler.handler_pc >= code->length)
            return format_fail(check, "Illegal exception table handler");
        if (handler.catch_type != 0 && pool_tag(check->file, handler.catch_type) != CONSTANT_Class)
            return format_fail(check, "Catch type in exception table has bad constant type");
    }
    return format_check_attributes(check, code->attributes, 'O', method);
}

static bool check_inner_classes(FormatCheck *check, Attribute attribute)
{
    // Some compilers before Java 5 left bytes after the table.
    bool strict = check->version >= JAVA_VERSION(5);
    size_t count = attribute.length >= 2 ? read_u2(attribute.bytes) : 0;
    if (strict ? attribute.length != 2 + 8 * count : attribute.length < 2 + 8 * count)
        return wrong_length(check, attribute);
    uint64_t *entries = ARENA_NEW(&check->scratch, uint64_t, count);
    for (size_t i = 0; i < count; i++) {
        Nesting nesting = nesting_at(attribute, i);
        uint16_t inner = nesting.inner, outer = nesting.outer;
        if (!format_check_index(check, inner, CONSTANT_Class, "an inner class") ||
            !check_optional_index(check, outer, CONSTANT_Class, "an outer class") ||
            !check_optional_index(check, nesting.simple_name, CONSTANT_Utf8, "an inner class's name"))
            return false;
        if (outer != 0 && pool_class_name(check->file, outer)->text[0] == '[')
            return format_fail(check, "Outer class is an array class in InnerClasses attribute");
        if (inner == outer)
            return format_fail(check, "Class is both outer and inner class");
        if (!format_check_class_flags(check, nesting.flags))
            return false;
        memcpy(&entries[i], &nesting, sizeof nesting);
    }
    return !strict || format_find_duplicate(entries, count) == NULL ||
           format_fail(check, "Duplicate entry in InnerClasses attribute");
}

static bool check_bootstrap_methods(FormatCheck *check, Attribute attribute)
{
    const ClassFile *file = check->file;
    uint32_t length = 2;
    for (uint32_t i = 0; i < file->bootstrap_count; i++) {
        BootstrapMethod method = class_file_bootstrap_method(file, i);
        if (!format_check_index(check, method.method_handle_index, CONSTANT_MethodHandle,
                                "a bootstrap method"))
            return false;
        for (size_t j = 0; j < method.argument_count; j++) {
            if (pool_loadable_kind(file, bootstrap_argument(method, j)) == 0)
                return format_fail(check, "argument_index %u has bad constant type",
                                   bootstrap_argument(method, j));
        }
        length += 4 + 2 * method.argument_count;
    }
    return (attribute.length == length && read_u2(attribute.bytes) == file->bootstrap_count) ||
           format_fail(check, "Bad length on BootstrapMethods");
}

static bool check_bootstrap_indexes(FormatCheck *check)
{
    const ClassFile *file = check->file;
    for (uint16_t index = 1; index < file->pool_count; index++) {
        ConstantTag tag = pool_tag(file, index);
        if ((tag == CONSTANT_Dynamic || tag == CONSTANT_InvokeDynamic) &&
            pool_operand(file, index, 0) >= file->bootstrap_count) {
            check->offset = file->pool_offsets[index];
            return format_fail(check, file->bootstrap_offsets == NULL ? "Missing BootstrapMethods attribute"
                                                                      : "Short length on BootstrapMethods");
        }
    }
    return true;
}

static bool check_record(FormatCheck *check, Attribute attribute)
{
    if (attribute.length < 2)
        return wrong_length(check, attribute);
    uint64_t at = 2;
    for (size_t count = read_u2(attribute.bytes); count > 0; count--) {
        if (at + 6 > attribute.length)
            return wrong_length(check, attribute);
        const uint8_t *component = attribute.bytes + at;
        Attributes attributes = {(uint32_t)(component + 6 - check->file->bytes), read_u2(component + 4)};
        at += 6;
        for (size_t i = 0; i < attributes.count && at <= attribute.length; i++)
            at += at + 6 > attribute.length ? 6 : 6 + (uint64_t)read_u4(attribute.bytes + at + 2);
        if (at > attribute.length)
            return wrong_length(check, attribute);
        if (!format_check_field(check, read_u2(component), read_u2(component + 2)) ||
            !format_check_attributes(check, attributes, 'R', NULL))
            return false;
    }
    return check_length(check, attribute, (uint32_t)at);
}

static bool check_class_attribute(FormatCheck *check, Attribute attribute, AttributeKind kind)
{
    switch (kind) {
    case ATTRIBUTE_SourceFile:
        return check_text_index(check, attribute, "SourceFile");
    case ATTRIBUTE_InnerClasses:
        return check_inner_classes(check, attribute);
    case ATTRIBUTE_EnclosingMethod:
        return check_length(check, attribute, 4) &&
               format_check_index(check, read_u2(attribute.bytes), CONSTANT_Class, "the enclosing class") &&
               check_optional_index(check, read_u2(attribute.bytes + 2), CONSTANT_NameAndType,
                                    "the enclosing method");
    case ATTRIBUTE_BootstrapMethods:
        return check_bootstrap_methods(check, attribute);
    case ATTRIBUTE_NestHost:
        return check_length(check, attribute, 2) &&
               check_class_index(check, read_u2(attribute.bytes), "Nest-host");
    case ATTRIBUTE_NestMembers:
        return check_class_list(check, attribute, "Nest member");
    case ATTRIBUTE_PermittedSubclasses:
        if (check->file->flags & ACC_FINAL)
            return format_fail(check, "PermittedSubclasses attribute in final class");
        return check_class_list(check, attribute, "Permitted subclass");
    case ATTRIBUTE_Record:
        return check_record(check, attribute);
    default:
        return true;
    }
}

static bool check_member_attribute(FormatCheck *check, Attribute attribute, AttributeKind kind,
                                   const MemberInfo *member)
{
    switch (kind) {
    case ATTRIBUTE_ConstantValue:
        return check_constant_value(check, attribute, member);
    case ATTRIBUTE_Code:
        return check_code(check, member);
    case ATTRIBUTE_Exceptions:
        return check_class_list(check, attribute, "Exception");
    case ATTRIBUTE_MethodParameters:
        return check_length(check, attribute, attribute.length == 0 ? 1 : 1 + 4 * attribute.bytes[0]);
    case ATTRIBUTE_LineNumberTable:
        return check_line_numbers(check, attribute, member->code);
    case ATTRIBUTE_LocalVariableTable:
    case ATTRIBUTE_LocalVariableTypeTable:
        return check_local_variables(check, attribute, kind, member->code);
    default:
        return true;
    }
}

static bool check_attribute(FormatCheck *check, Attribute attribute, AttributeKind kind,
                            const MemberInfo *member)
{
    if (kind == ATTRIBUTE_Synthetic || kind == ATTRIBUTE_Deprecated)
        return check_length(check, attribute, 0);
    if (kind == ATTRIBUTE_Signature)
        return check_text_index(check, attribute, "Signature");
    return member != NULL ? check_member_attribute(check, attribute, kind, member)
                          : check_class_attribute(check, attribute, kind);
}

bool format_check_attributes(FormatCheck *check, Attributes attributes, char place, const MemberInfo *member)
{
    uint32_t ignored = module_kinds | (place == 'O' ? type_annotation_kinds : 0);
    if (place == 'F' && !(member->flags & ACC_STATIC))
        ignored |= KIND_BIT(ConstantValue);
    uint32_t seen = 0;
    Attribute attribute;
    while (attribute_next(check->file, &attributes, &attribute)) {
        check->offset = attributes.offset - attribute.length - 6;
        if (!format_check_index(check, attribute.name_index, CONSTANT_Utf8, "an attribute's name"))
            return false;
        AttributeKind kind = attribute_kind(check->file, attribute);
        uint32_t bit = (uint32_t)1 << kind;
        if ((ignored & bit) || !attribute_applies(check->file, kind, place))
            continue;
        if (seen & bit & ~repeatable_kinds)
            return format_fail(check, "Multiple %s attributes%s", attribute_kind_name(kind),
                               place == 'F'   ? " for field"
                               : place == 'M' ? " for method"
                                              : "");
        if ((bit & nest_kinds) && (seen & nest_kinds))
            return format_fail(check, "Conflicting %s and %s attributes",
                               kind == ATTRIBUTE_NestHost ? "NestMembers" : "NestHost",
                               attribute_kind_name(kind));
        seen |= bit;
        if (!check_attribute(check, attribute, kind, member))
            return false;
    }
    if (place == 'O' && (seen & KIND_BIT(LocalVariableTable)) && check->version >= JAVA_VERSION(5))
        return check_variables_agree(check, member->code);
    return place != 'C' || check_bootstrap_indexes(check);
}
