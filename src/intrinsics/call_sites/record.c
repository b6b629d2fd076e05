// Links a record's equals, hashCode and toString as ObjectMethods does, to bytecode that reads its fields.
#include "intrinsics/call_sites/linkers.h"

#include "intrinsics/call_sites/class_writer.h"
#include "runtime/box.h"
#include "runtime/describe.h"

#include <string.h>

enum { FIRST_GETTER = 2, MAX_COMPONENTS = 255 }; // the static arguments: the class, the names, the getters

typedef struct {
    ClassWriter writer;
    Arena *scratch;
    const char *class_name;
    int count;
    char types[MAX_COMPONENTS];
    uint16_t fields[MAX_COMPONENTS];
} Record;

static void emit_component(Record *record, int slot, int position)
{
    emit_load(&record->writer, 'L', slot);
    emit_with(&record->writer, BC_getfield, record->fields[position]);
}

// The last component is compared first.
static void emit_equals(Record *record)
{
    ClassWriter *writer = &record->writer;
    size_t unequal[MAX_COMPONENTS + 1];
    emit(writer, BC_aload_0);
    emit(writer, BC_aload_1);
    size_t same = emit_jump(writer, BC_if_acmpeq);
    emit(writer, BC_aload_1);
    emit_with_class(writer, BC_instanceof, record->class_name);
    unequal[record->count] = emit_jump(writer, BC_ifeq);
    for (int i = record->count - 1; i >= 0; i--) {
        char type = record->types[i], kind = descriptor_kind(&type);
        emit_component(record, 0, i);
        emit_component(record, 1, i);
        if (kind == 'A')
            emit_call(writer, BC_invokestatic, "java/util/Objects", "equals",
                      "(Ljava/lang/Object;Ljava/lang/Object;)Z");
        else if (kind == 'J')
            emit(writer, BC_lcmp);
        else if (kind != 'I')
            emit_call(writer, BC_invokestatic, wrapper_class(type)->name->text, "compare",
                      type == 'F' ? "(FF)I" : "(DD)I");
        unequal[i] = emit_jump(writer, kind == 'A' ? BC_ifeq : kind == 'I' ? BC_if_icmpne : BC_ifne);
    }
    writer_land(writer, same);
    emit(writer, BC_iconst_1);
    emit(writer, BC_ireturn);
    for (int i = 0; i <= record->count; i++)
        writer_land(writer, unequal[i]);
    emit(writer, BC_iconst_0);
    emit(writer, BC_ireturn);
}

static void emit_hash_code(Record *record)
{
    ClassWriter *writer = &record->writer;
    if (record->count == 0)
        emit(writer, BC_iconst_0);
    for (int i = 0; i < record->count; i++) {
        char type = record->types[i];
        if (i > 0) {
            emit_int(writer, 31);
            emit(writer, BC_imul);
        }
        emit_component(record, 0, i);
        if (wrapper_class(type) == NULL)
            emit_call(writer, BC_invokestatic, "java/util/Objects", "hashCode", "(Ljava/lang/Object;)I");
        else if (strchr("BCSI", type) == NULL) // those are their own hash
            emit_call(writer, BC_invokestatic, wrapper_class(type)->name->text, "hashCode",
                      (char[]){'(', type, ')', 'I', '\0'});
        if (i > 0)
            emit(writer, BC_iadd);
    }
    emit(writer, BC_ireturn);
}

// What Class.getSimpleName gives.
static const char *simple_name(const Class *class)
{
    Nesting nesting = nesting_find(class->file, class->name);
    if (nesting.inner != 0)
        return nesting.simple_name == 0 ? "" : pool_utf8(class->file, nesting.simple_name)->text;
    const char *slash = strrchr(class->name->text, '/');
    return slash == NULL ? class->name->text : slash + 1;
}

static void emit_append(Record *record, char type)
{
    const char *parameter = wrapper_class(type) == NULL  ? "Ljava/lang/Object;"
                            : type == 'B' || type == 'S' ? "I"
                                                         : arena_format(record->scratch, "%c", type);
    emit_call(&record->writer, BC_invokevirtual, "java/lang/StringBuilder", "append",
              arena_format(record->scratch, "(%s)Ljava/lang/StringBuilder;", parameter));
}

static void emit_append_text(Record *record, const char *text)
{
    emit_string(&record->writer, text, strlen(text));
    emit_append(record, 'L');
}

// `names` has a semicolon between each two.
static void emit_to_string(Record *record, const char *names)
{
    ClassWriter *writer = &record->writer;
    emit_with_class(writer, BC_new, "java/lang/StringBuilder");
    emit(writer, BC_dup);
    emit_int(writer, 16 * (record->count + 1));
    emit_call(writer, BC_invokespecial, "java/lang/StringBuilder", "<init>", "(I)V");
    emit_append_text(record, arena_format(record->scratch, "%s[", simple_name(writer->host)));
    for (int i = 0; i < record->count; i++) {
        int length = (int)strcspn(names, ";");
        writer->abandoned |= length == 0;
        emit_append_text(record, arena_format(record->scratch, "%s%.*s=", i == 0 ? "" : ", ", length, names));
        names += length + (names[length] == ';');
        emit_component(record, 0, i);
        emit_append(record, record->types[i]);
    }
    writer->abandoned |= *names != '\0';
    emit_append_text(record, "]");
    emit_call(writer, BC_invokevirtual, "java/lang/StringBuilder", "toString", "()Ljava/lang/String;");
    emit(writer, BC_areturn);
}

// Each getter must read an instance field that the user declares.
static bool read_components(Record *record, const DynamicSite *site)
{
    const ClassFile *file = site->user->file;
    uint16_t class_index = writer_class(&record->writer, record->class_name);
    for (; FIRST_GETTER + record->count < site->bootstrap.argument_count; record->count++) {
        MethodHandleRef getter = pool_method_handle(
            file, site_argument(site, FIRST_GETTER + record->count, CONSTANT_MethodHandle));
        MemberRef member = pool_member(file, getter.member_index);
        if (getter.kind != REF_getField || member.class_name != site->user->name ||
            record->count == MAX_COMPONENTS)
            return false;
        const Field *field = class_declared_field(site->user, member.name, member.descriptor);
        if (field == NULL || (field->flags & ACC_STATIC))
            return false;
        record->types[record->count] = field->descriptor->text[0];
        record->fields[record->count] =
            writer_field_ref(&record->writer, class_index, field->name->text, field->descriptor->text);
    }
    return true;
}

// `rest` is the descriptor after its first parameter, which is the record.
static bool asks_for(const DynamicSite *site, Arena *scratch, const char *name, const char *rest)
{
    return strcmp(site->name->text, name) == 0 &&
           strcmp(site->descriptor->text, arena_format(scratch, "(L%s;%s", site->user->name->text, rest)) ==
               0;
}

Method *call_site_link_record_method(Thread *thread, const DynamicSite *site, UNUSED Handle appendix)
{
    Class *user = site->user;
    Utf8 names = pool_string(user->file, site_argument(site, 1, CONSTANT_String));
    if (user->hidden || names.bytes == NULL ||
        pool_class_name(user->file, site_argument(site, 0, CONSTANT_Class)) != user->name)
        return NULL;
    SCRATCH_ARENA(scratch);
    Record record = {
        .writer = writer_begin(user, "$$Record"), .scratch = &scratch, .class_name = user->name->text};
    if (!read_components(&record, site))
        record.writer.abandoned = true;
    else if (asks_for(site, &scratch, "equals", "Ljava/lang/Object;)Z"))
        emit_equals(&record);
    else if (asks_for(site, &scratch, "hashCode", ")I"))
        emit_hash_code(&record);
    else if (asks_for(site, &scratch, "toString", ")Ljava/lang/String;"))
        emit_to_string(&record, arena_format(&scratch, "%.*s", (int)names.length, names.bytes));
    else
        record.writer.abandoned = true;
    writer_end_method(&record.writer, ACC_PRIVATE | ACC_STATIC, site->name->text, site->descriptor->text, 4);
    Method *target;
    return writer_define(thread, &record.writer, &target) != NULL ? target : NULL;
}
