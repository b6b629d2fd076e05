// Links pattern switches as SwitchBootstraps does. The target takes the selector and the label to start at,
// and gives the first label that matches: -1 for null, and the number of labels for none.
#include "intrinsics/call_sites/linkers.h"

#include "intrinsics/call_sites/class_writer.h"
#include "loader/resolve.h"

#include <string.h>

static void emit_result(ClassWriter *writer, int result)
{
    emit_int(writer, result);
    emit(writer, BC_ireturn);
}

static void emit_result_unless(ClassWriter *writer, Opcode mismatch, int result)
{
    size_t next = emit_jump(writer, mismatch);
    emit_result(writer, result);
    writer_land(writer, next);
}

// The same, once it has checked the label to start at.
static void emit_checked_result(ClassWriter *writer, int label_count, int result)
{
    emit(writer, BC_iload_1);
    emit_int(writer, label_count + 1);
    emit_call(writer, BC_invokestatic, "java/util/Objects", "checkIndex", "(II)I");
    emit(writer, BC_pop);
    emit_result(writer, result);
}

static void emit_number_test(ClassWriter *writer, bool character, int32_t value, int result)
{
    const char *class_name = character ? "java/lang/Character" : "java/lang/Number";
    emit(writer, BC_aload_0);
    emit_with_class(writer, BC_instanceof, class_name);
    size_t other_class = emit_jump(writer, BC_ifeq);
    emit(writer, BC_aload_0);
    emit_call(writer, BC_invokevirtual, class_name, character ? "charValue" : "intValue",
              character ? "()C" : "()I");
    emit_int(writer, value);
    emit_result_unless(writer, BC_if_icmpne, result);
    writer_land(writer, other_class);
}

// In a switch on `enum_class`, a string is the name of a constant.
static bool emit_label(Thread *thread, ClassWriter *writer, uint16_t index, int result,
                       const Class *enum_class)
{
    const ClassFile *file = writer->host->file;
    ConstantTag tag = pool_tag(file, index);
    if (tag == CONSTANT_Class) {
        const Class *class = resolve_class(thread, writer->host, index);
        if (class == NULL || (enum_class != NULL && class != enum_class))
            return false;
        emit(writer, BC_aload_0);
        emit_with_class(writer, BC_instanceof, class->name->text);
        emit_result_unless(writer, BC_ifeq, result);
    } else if (tag == CONSTANT_String) {
        Utf8 text = pool_string(file, index);
        emit_string(writer, text.bytes, text.length);
        emit(writer, BC_aload_0);
        if (enum_class != NULL)
            emit_call(writer, BC_invokevirtual, "java/lang/Enum", "name", "()Ljava/lang/String;");
        emit_call(writer, BC_invokevirtual, "java/lang/String", "equals", "(Ljava/lang/Object;)Z");
        emit_result_unless(writer, BC_ifeq, result);
    } else if (tag == CONSTANT_Integer && enum_class == NULL) {
        emit_number_test(writer, false, pool_int(file, index), result);
        emit_number_test(writer, true, pool_int(file, index), result);
    } else {
        return false;
    }
    return true;
}

static Method *link_switch(Thread *thread, const DynamicSite *site, bool on_enum)
{
    Signature signature;
    int label_count = site->bootstrap.argument_count;
    if (site->user->hidden || label_count == 0 ||
        !call_site_load_signature(thread, site->user, site->descriptor, &signature) || signature.count != 2 ||
        signature.parameters[1]->primitive != 'I' || signature.result->primitive != 'I')
        return NULL;
    const Class *selector = signature.parameters[0];
    bool is_enum = selector->super != NULL && (selector->flags & ACC_ENUM) &&
                   strcmp(selector->super->name->text, "java/lang/Enum") == 0;
    if (selector->primitive != 0 || (on_enum && !is_enum))
        return NULL;

    ClassWriter writer = writer_begin(site->user, "$$TypeSwitch");
    emit(&writer, BC_aload_0);
    size_t is_null = emit_jump(&writer, BC_ifnull);
    emit(&writer, BC_iload_1);
    size_t table = emit_switch(&writer, label_count);
    for (int i = 0; i < label_count && !writer.abandoned; i++) {
        writer_land_case(&writer, table, i);
        if (!emit_label(thread, &writer, bootstrap_argument(site->bootstrap, i), i,
                        on_enum ? selector : NULL))
            writer.abandoned = true;
    }
    emit_result(&writer, label_count);
    writer_land_case(&writer, table, -1);
    emit_checked_result(&writer, label_count, label_count);
    writer_land(&writer, is_null);
    emit_checked_result(&writer, label_count, -1);
    writer_end_method(&writer, ACC_PRIVATE | ACC_STATIC, "typeSwitch", site->descriptor->text, 2);
    Method *target;
    return writer_define(thread, &writer, &target) != NULL ? target : NULL;
}

Method *call_site_link_type_switch(Thread *thread, const DynamicSite *site, UNUSED Handle appendix)
{
    return link_switch(thread, site, false);
}

Method *call_site_link_enum_switch(Thread *thread, const DynamicSite *site, UNUSED Handle appendix)
{
    return link_switch(thread, site, true);
}
