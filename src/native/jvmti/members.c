// What agents ask about fields and methods.
#include "native/jvmti/transform.h"

static jvmtiError give_names(Symbol name, Symbol descriptor, char **name_result, char **descriptor_result)
{
    if (name_result != NULL)
        *name_result = jvmti_copy_text(name->text);
    if (descriptor_result != NULL)
        *descriptor_result = jvmti_copy_text(descriptor->text);
    return OK;
}

// Compilers said so with an attribute before there was a flag for it.
static bool is_synthetic(const Class *class, const MemberInfo *member)
{
    return (member->flags & ACC_SYNTHETIC) ||
           attribute_find(class->file, member->attributes, ATTRIBUTE_Synthetic).bytes != NULL;
}

static const FieldInfo *info_of(const Field *field)
{
    return &field->class->file->fields[field - field->class->fields];
}

// These declare `field` and `method`. They enter the VM, so that no class is redefined meanwhile.
#define TAKE_FIELD(id)                                                                                       \
    JVMTI_ENTRY;                                                                                             \
    const Field *field = (const Field *)(id);                                                                \
    REQUIRE(field != NULL, INVALID_FIELDID)
#define TAKE_METHOD(id)                                                                                      \
    JVMTI_ENTRY;                                                                                             \
    const Method *method = (const Method *)(id);                                                             \
    REQUIRE(method != NULL, INVALID_METHODID)

JVMTI_FUNCTION(GetFieldName, jclass mirror UNUSED, jfieldID id, char **name, char **descriptor,
               char **generic)
{
    TAKE_FIELD(id);
    if (generic != NULL)
        *generic = jvmti_generic_signature(field->class->file, info_of(field)->attributes);
    return give_names(field->name, field->descriptor, name, descriptor);
}

#define FIELD_QUERY(name, type, answer)                                                                      \
    JVMTI_FUNCTION(name, jclass mirror UNUSED, jfieldID id, type *result)                                    \
    {                                                                                                        \
        NOT_NULL(result);                                                                                    \
        TAKE_FIELD(id);                                                                                      \
        *result = (answer);                                                                                  \
        return OK;                                                                                           \
    }

FIELD_QUERY(GetFieldDeclaringClass, jclass, jni_local(thread, field->class->mirror))
FIELD_QUERY(GetFieldModifiers, jint, field->flags)
FIELD_QUERY(IsFieldSynthetic, jboolean, is_synthetic(field->class, info_of(field)))

JVMTI_FUNCTION(GetMethodName, jmethodID id, char **name, char **descriptor, char **generic)
{
    TAKE_METHOD(id);
    if (generic != NULL)
        *generic = method->info != NULL
                       ? jvmti_generic_signature(method->class->file, method->info->attributes)
                       : NULL;
    return give_names(method->name, method->descriptor, name, descriptor);
}

#define METHOD_QUERY(name, type, has_answer, answer)                                                         \
    JVMTI_FUNCTION(name, jmethodID id, type *result)                                                         \
    {                                                                                                        \
        NOT_NULL(result);                                                                                    \
        TAKE_METHOD(id);                                                                                     \
        REQUIRE(has_answer, NATIVE_METHOD);                                                                  \
        *result = (answer);                                                                                  \
        return OK;                                                                                           \
    }

static bool is_native(const Method *method)
{
    return method->flags & ACC_NATIVE;
}

// An abstract method has no instructions, and no attributes of them.
static const CodeAttribute *code_of(const Method *method)
{
    static const CodeAttribute none;
    return method->info != NULL && method->info->code != NULL ? method->info->code : &none;
}

METHOD_QUERY(GetMethodDeclaringClass, jclass, true, jni_local(thread, method->class->mirror))
METHOD_QUERY(GetMethodModifiers, jint, true, method->flags)
METHOD_QUERY(IsMethodNative, jboolean, true, is_native(method))
METHOD_QUERY(IsMethodSynthetic, jboolean, true,
             method->info == NULL || is_synthetic(method->class, method->info))
METHOD_QUERY(IsMethodObsolete, jboolean, true, method_is_old(method))
METHOD_QUERY(GetMaxLocals, jint, !is_native(method), code_of(method)->max_locals)
METHOD_QUERY(GetArgumentsSize, jint, !is_native(method), method->argument_slots)

#define TAKE_CODE(id)                                                                                        \
    TAKE_METHOD(id);                                                                                         \
    REQUIRE(!is_native(method), NATIVE_METHOD);                                                              \
    const CodeAttribute *code = code_of(method)

JVMTI_FUNCTION(GetMethodLocation, jmethodID id, jlocation *start, jlocation *end)
{
    NOT_NULL(start && end);
    TAKE_CODE(id);
    *start = code->length > 0 ? 0 : -1;
    *end = (jlocation)code->length - 1;
    return OK;
}

JVMTI_FUNCTION(GetBytecodes, jmethodID id, jint *length, unsigned char **bytes)
{
    NEEDS(can_get_bytecodes);
    NOT_NULL(length && bytes);
    TAKE_CODE(id);
    *length = (jint)code->length;
    *bytes = (unsigned char *)jvmti_copy_utf8((Utf8){(const char *)code->bytes, code->length});
    return OK;
}

// JVMS 4.7.12 to 4.7.14: code may have several attributes of one kind, each a count and a table.
typedef LIST(const uint8_t *) CodeTable;

static CodeTable read_table(const Method *method, AttributeKind kind, size_t row_size)
{
    CodeTable table = {0};
    Attributes rest = code_of(method)->attributes;
    for (Attribute attribute; attribute_next(method->class->file, &rest, &attribute);) {
        if (attribute_kind(method->class->file, attribute) != kind)
            continue;
        for (size_t at = 2; at + row_size <= attribute.length; at += row_size)
            LIST_ADD(table) = attribute.bytes + at;
    }
    return table;
}

JVMTI_FUNCTION(GetLineNumberTable, jmethodID id, jint *count, jvmtiLineNumberEntry **result)
{
    NEEDS(can_get_line_numbers);
    NOT_NULL(count && result);
    TAKE_METHOD(id);
    REQUIRE(!is_native(method), NATIVE_METHOD);
    CodeTable lines = read_table(method, ATTRIBUTE_LineNumberTable, 4);
    REQUIRE(lines.count > 0, ABSENT_INFORMATION);
    *count = (jint)lines.count;
    *result = NEW_RESULT(jvmtiLineNumberEntry, *count);
    for (size_t i = 0; i < lines.count; i++)
        (*result)[i] = (jvmtiLineNumberEntry){read_u2(lines.items[i]), read_u2(lines.items[i] + 2)};
    LIST_FREE(lines);
    return OK;
}

// A compiler leaves the table out of a method with no locals, so only the whole class shows whether it kept
// their names.
static bool names_any_local(const ClassFile *file)
{
    for (const MethodInfo *method = file->methods; method < file->methods + file->method_count; method++) {
        if (method->code != NULL &&
            attribute_find(file, method->code->attributes, ATTRIBUTE_LocalVariableTable).bytes != NULL)
            return true;
    }
    return false;
}

JVMTI_FUNCTION(GetLocalVariableTable, jmethodID id, jint *count, jvmtiLocalVariableEntry **result)
{
    enum { START = 0, LENGTH = 2, NAME = 4, TYPE = 6, SLOT = 8, ROW_SIZE = 10 };
    NEEDS(can_access_local_variables);
    NOT_NULL(count && result);
    TAKE_METHOD(id);
    REQUIRE(!is_native(method), NATIVE_METHOD);
    const ClassFile *file = method->class->file;
    CodeTable variables = read_table(method, ATTRIBUTE_LocalVariableTable, ROW_SIZE);
    REQUIRE(variables.count > 0 || names_any_local(file), ABSENT_INFORMATION);
    CodeTable generics = read_table(method, ATTRIBUTE_LocalVariableTypeTable, ROW_SIZE);
    *count = (jint)variables.count;
    *result = NEW_RESULT(jvmtiLocalVariableEntry, *count);
    for (size_t i = 0; i < variables.count; i++) {
        const uint8_t *row = variables.items[i];
        uint16_t generic = 0;
        for (size_t j = 0; j < generics.count; j++) {
            const uint8_t *other = generics.items[j];
            if (memcmp(row, other, TYPE) == 0 && read_u2(row + SLOT) == read_u2(other + SLOT))
                generic = read_u2(other + TYPE);
        }
        (*result)[i] = (jvmtiLocalVariableEntry){read_u2(row + START),
                                                 read_u2(row + LENGTH),
                                                 jvmti_copy_utf8(pool_utf8_bytes(file, read_u2(row + NAME))),
                                                 jvmti_copy_utf8(pool_utf8_bytes(file, read_u2(row + TYPE))),
                                                 jvmti_copy_utf8(pool_utf8_bytes(file, generic)),
                                                 read_u2(row + SLOT)};
    }
    LIST_FREE(variables);
    LIST_FREE(generics);
    return OK;
}
