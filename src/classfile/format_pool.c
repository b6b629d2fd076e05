// The format checks of the constant pool (JVMS 4.4), and of the names and descriptors in it.
#include "classfile/format.h"

#include "classfile/names.h"

#define QUOTED(text) (int)(text).length, (text).bytes

bool format_check_index(FormatCheck *check, uint16_t index, ConstantTag tag, const char *what)
{
    if (pool_tag(check->file, index) == tag)
        return true;
    return format_fail(check, "Invalid constant pool index %u%s%s", index, what != NULL ? " for " : "",
                       what != NULL ? what : "");
}

// Each entry is examined once for each rule, however often it is used.
static bool meets_rule(FormatCheck *check, uint16_t index, TextRule rule)
{
    static bool (*const rules[])(Utf8, int) = {
        [TEXT_CLASS_NAME] = is_class_name,
        [TEXT_FIELD_NAME] = is_field_name,
        [TEXT_METHOD_NAME] = is_method_name,
        [TEXT_FIELD_DESCRIPTOR] = is_field_descriptor,
        [TEXT_METHOD_DESCRIPTOR] = is_method_descriptor,
    };
    if (check->passed[index] & 1 << rule)
        return true;
    if (!rules[rule](pool_utf8_bytes(check->file, index), check->version))
        return false;
    check->passed[index] |= 1 << rule;
    return true;
}

bool format_check_text(FormatCheck *check, uint16_t index, TextRule rule)
{
    static const char *const subjects[] = {"class name", "field name", "method name", "field signature",
                                           "method signature"};
    if (!format_check_index(check, index, CONSTANT_Utf8, subjects[rule]))
        return false;
    if (meets_rule(check, index, rule))
        return true;
    return format_throw(check, CLASS_FORMAT_ERROR, "Illegal %s \"%.*s\" in class %s%s", subjects[rule],
                        QUOTED(pool_utf8_bytes(check->file, index)), rule == TEXT_CLASS_NAME ? "file " : "",
                        check->name);
}

static bool names_illegal_class(Utf8 descriptor, int version)
{
    const char *end = descriptor.bytes + descriptor.length;
    for (const char *at = descriptor.bytes; (at = memchr(at, 'L', end - at)) != NULL;) {
        const char *name = at + 1;
        at = memchr(name, ';', end - name);
        if (at == NULL)
            return false;
        if (*name == '[' || !is_class_name((Utf8){name, at - name}, version))
            return true;
    }
    return false;
}

static bool illegal_signature(FormatCheck *check, const char *member, uint16_t name, uint16_t descriptor)
{
    if (check->version >= JAVA_VERSION(5) &&
        names_illegal_class(pool_utf8_bytes(check->file, descriptor), check->version))
        return format_fail(check, "Class name is empty or contains illegal character in descriptor");
    return format_throw(check, CLASS_FORMAT_ERROR, "%s \"%.*s\" in class %s has illegal signature \"%.*s\"",
                        member, QUOTED(pool_utf8_bytes(check->file, name)), check->name,
                        QUOTED(pool_utf8_bytes(check->file, descriptor)));
}

bool format_check_field(FormatCheck *check, uint16_t name, uint16_t descriptor)
{
    return format_check_text(check, name, TEXT_FIELD_NAME) &&
           format_check_index(check, descriptor, CONSTANT_Utf8, "field signature") &&
           (meets_rule(check, descriptor, TEXT_FIELD_DESCRIPTOR) ||
            illegal_signature(check, "Field", name, descriptor));
}

// JVMS 2.9: initialisation methods return void, and since version 51 <clinit> takes no arguments.
static bool suits_name(const FormatCheck *check, Utf8 name, Utf8 descriptor)
{
    if (check->version >= JAVA_VERSION(7) && utf8_equals(name, "<clinit>"))
        return utf8_equals(descriptor, "()V");
    return name.bytes[0] != '<' || descriptor.bytes[descriptor.length - 1] == 'V';
}

bool format_check_method(FormatCheck *check, uint16_t name, uint16_t descriptor)
{
    if (!format_check_text(check, name, TEXT_METHOD_NAME) ||
        !format_check_index(check, descriptor, CONSTANT_Utf8, "method signature"))
        return false;
    return (meets_rule(check, descriptor, TEXT_METHOD_DESCRIPTOR) &&
            suits_name(check, pool_utf8_bytes(check->file, name),
                       pool_utf8_bytes(check->file, descriptor))) ||
           illegal_signature(check, "Method", name, descriptor);
}

// JVMS 4.4.8: which kind of member each kind of method handle refers to.
static bool check_method_handle_target(FormatCheck *check, uint16_t index)
{
    MethodHandleRef handle = pool_method_handle(check->file, index);
    if (handle.kind < REF_getField || handle.kind > REF_invokeInterface)
        return format_fail(check, "Bad method handle kind at constant pool index %u", index);
    bool may_be_interface = (handle.kind == REF_invokeStatic || handle.kind == REF_invokeSpecial) &&
                            check->version >= JAVA_VERSION(8);
    if (may_be_interface && pool_tag(check->file, handle.member_index) == CONSTANT_InterfaceMethodref)
        return true;
    ConstantTag tag = handle.kind <= REF_putStatic         ? CONSTANT_Fieldref
                      : handle.kind == REF_invokeInterface ? CONSTANT_InterfaceMethodref
                                                           : CONSTANT_Methodref;
    return format_check_index(check, handle.member_index, tag, "the member of a method handle");
}

// First pass: every index names the right kind of entry.
static bool check_links(FormatCheck *check, uint16_t index, ConstantTag tag)
{
    static const uint8_t first_versions[CONSTANT_TAG_LIMIT] = {
#define X(name, tag, size, version) [tag] = (version),
        CONSTANT_KINDS(X)
#undef X
    };
    const ClassFile *file = check->file;
    if (tag == CONSTANT_Utf8) {
        return is_modified_utf8(pool_utf8_bytes(file, index), check->version) ||
               format_fail(check, "Illegal UTF8 string in constant pool");
    }
    if (check->version < first_versions[tag] && tag < CONSTANT_Module)
        return format_fail(check, "Class file version does not support constant tag %u", tag);
    uint16_t first = pool_operand(file, index, 0);
    uint16_t second = pool_operand(file, index, 1);
    switch (tag) {
    case CONSTANT_Class:
    case CONSTANT_String:
    case CONSTANT_MethodType:
        return format_check_index(check, first, CONSTANT_Utf8, NULL);
    case CONSTANT_Fieldref:
    case CONSTANT_Methodref:
    case CONSTANT_InterfaceMethodref:
        return format_check_index(check, first, CONSTANT_Class, NULL) &&
               format_check_index(check, second, CONSTANT_NameAndType, NULL);
    case CONSTANT_NameAndType:
        return format_check_index(check, first, CONSTANT_Utf8, NULL) &&
               format_check_index(check, second, CONSTANT_Utf8, NULL);
    case CONSTANT_MethodHandle:
        return check_method_handle_target(check, index);
    case CONSTANT_Dynamic:
    case CONSTANT_InvokeDynamic:
        return format_check_index(check, second, CONSTANT_NameAndType, NULL);
    case CONSTANT_Module:
    case CONSTANT_Package:
        return ((file->flags & ACC_MODULE) && check->version >= JAVA_VERSION(9)) ||
               format_fail(check, "Unknown constant tag %u", tag);
    default:
        return true;
    }
}

// Of the member or call site at `index`.
static bool check_name_and_type(FormatCheck *check, uint16_t index, ConstantTag tag)
{
    uint16_t name_and_type = pool_operand(check->file, index, 1);
    uint16_t name = pool_operand(check->file, name_and_type, 0);
    uint16_t descriptor = pool_operand(check->file, name_and_type, 1);
    if (tag == CONSTANT_Fieldref || tag == CONSTANT_Dynamic)
        return format_check_field(check, name, descriptor);
    if (!format_check_method(check, name, descriptor))
        return false;
    Utf8 text = pool_utf8_bytes(check->file, name);
    return tag != CONSTANT_Methodref || text.bytes[0] != '<' || utf8_equals(text, "<init>") ||
           format_fail(check, "Bad method name at constant pool index %u", name);
}

static bool check_method_handle_name(FormatCheck *check, uint16_t index)
{
    const ClassFile *file = check->file;
    MethodHandleRef handle = pool_method_handle(file, index);
    uint16_t name = pool_operand(file, pool_operand(file, handle.member_index, 1), 0);
    bool constructs = handle.kind == REF_newInvokeSpecial;
    if (handle.kind <= REF_putStatic || constructs == utf8_equals(pool_utf8_bytes(file, name), "<init>"))
        return true;
    return format_fail(check, "Bad %s name at constant pool index %u", constructs ? "constructor" : "method",
                       name);
}

// Second pass: the text at the end of those links is well formed.
static bool check_texts(FormatCheck *check, uint16_t index, ConstantTag tag)
{
    const ClassFile *file = check->file;
    switch (tag) {
    case CONSTANT_Class:
        return format_check_text(check, pool_operand(file, index, 0), TEXT_CLASS_NAME);
    case CONSTANT_MethodType:
        return format_check_text(check, pool_operand(file, index, 0), TEXT_METHOD_DESCRIPTOR);
    case CONSTANT_NameAndType: {
        uint16_t descriptor = pool_operand(file, index, 1);
        Utf8 text = pool_utf8_bytes(file, descriptor);
        bool method = text.length > 0 && text.bytes[0] == '(';
        return (method ? format_check_method : format_check_field)(check, pool_operand(file, index, 0),
                                                                   descriptor);
    }
    case CONSTANT_Fieldref:
    case CONSTANT_Methodref:
    case CONSTANT_InterfaceMethodref:
    case CONSTANT_Dynamic:
    case CONSTANT_InvokeDynamic:
        return check_name_and_type(check, index, tag);
    case CONSTANT_MethodHandle:
        return check_method_handle_name(check, index);
    default:
        return true;
    }
}

static bool check_entries(FormatCheck *check, bool (*check_entry)(FormatCheck *, uint16_t, ConstantTag))
{
    for (uint16_t index = 1; index < check->file->pool_count; index++) {
        check->offset = check->file->pool_offsets[index];
        if (check->offset != 0 && !check_entry(check, index, check->file->bytes[check->offset]))
            return false;
    }
    return true;
}

bool format_check_pool(FormatCheck *check)
{
    check->passed = ARENA_NEW(&check->scratch, uint8_t, check->file->pool_count);
    return check_entries(check, check_links) && check_entries(check, check_texts);
}
