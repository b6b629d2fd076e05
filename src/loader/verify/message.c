// Lays out a message about a faulty method.
#include "loader/verify/message.h"

#include "classfile/bytecode.h"
#include "classfile/descriptor.h"
#include "util/terminal.h"

void fault_message_begin(Buffer *message, const ClassFile *file, const MethodInfo *method, const char *cause,
                         const char *code)
{
    Buffer text = {0};
    descriptor_format_class(&text, file->name->text, NAMES_QUALIFIED);
    buffer_format(&text, ".%s", method->name->text);
    descriptor_format_arguments(&text, method->descriptor, NAMES_SIMPLE);
    buffer_format(&text, ": %s [%s]", cause, code);
    terminal_append_escaped(message, text.bytes, text.length);
    buffer_free(&text);
}

void fault_message_add(Buffer *message, const char *label, const char *text)
{
    if (text == NULL)
        return;
    buffer_format(message, "\n    %-8s", label);
    terminal_append_escaped(message, text, strlen(text));
}

static void format_instruction(Buffer *out, const ClassFile *file, Instruction instruction)
{
    const BytecodeInfo *info = &bytecode_info[instruction.opcode];
    buffer_append_text(out, info->name);
    if (info->operands == OPERANDS_LOCAL || info->operands == OPERANDS_INCREMENT)
        buffer_format(out, " %d", instruction.index);
    if (info->operands == OPERANDS_BRANCH || info->operands == OPERANDS_BRANCH_WIDE)
        buffer_format(out, " %d", instruction.target);
    if (info->operands < OPERANDS_POOL_BYTE || info->operands > OPERANDS_DIMENSIONS)
        return;
    MemberRef member = pool_member(file, instruction.index);
    if (member.name != NULL) {
        buffer_format(out, " %s.%s%s%s", member.class_name->text, member.name->text,
                      member.descriptor->text[0] == '(' ? "" : ":", member.descriptor->text);
    } else if (pool_tag(file, instruction.index) == CONSTANT_Class) {
        buffer_format(out, " %s", pool_class_name(file, instruction.index)->text);
    } else {
        buffer_format(out, " #%d", instruction.index);
    }
}

void fault_message_add_place(Buffer *message, const ClassFile *file, const CodeAttribute *code, uint32_t pc)
{
    Buffer text = {0};
    buffer_format(&text, "pc %u", pc);
    if (bytecode_checked_length(code->bytes, code->length, pc) > 0) {
        buffer_append_text(&text, ", ");
        format_instruction(&text, file, bytecode_decode(code->bytes, pc));
    }
    int line = code_line_number(file, code, pc);
    Symbol source = class_file_source_name(file);
    if (line >= 0)
        buffer_format(&text, " (%s%s%d)", source != NULL ? source->text : "line", source != NULL ? ":" : " ",
                      line);
    fault_message_add(message, "at:", text.bytes);
    buffer_free(&text);
}
