#include "tools/inspect/instruction_text.h"

#include "classfile/descriptor.h"

void instruction_append_mnemonic(Buffer *out, const Instruction *instruction)
{
    buffer_append_text(out, bytecode_info[instruction->opcode].name);
    if (instruction->wide)
        buffer_append_text(out, "_w");
}

void instruction_append_operands(Buffer *out, const Instruction *instruction)
{
    const char *type;
    switch (bytecode_info[instruction->opcode].operands) {
    case OPERANDS_BYTE:
    case OPERANDS_SHORT:
        buffer_format(out, "%d", instruction->immediate);
        break;
    case OPERANDS_ARRAY_TYPE:
        type = descriptor_primitive_name(bytecode_array_type(instruction->immediate));
        buffer_format(out, " %s", type != NULL ? type : "???");
        break;
    case OPERANDS_LOCAL:
        buffer_format(out, "%d", instruction->index);
        break;
    case OPERANDS_INCREMENT:
        buffer_format(out, "%d, %d", instruction->index, instruction->immediate);
        break;
    case OPERANDS_POOL_BYTE:
    case OPERANDS_POOL:
        buffer_format(out, "#%d", instruction->index);
        break;
    case OPERANDS_INTERFACE:
    case OPERANDS_DYNAMIC:
    case OPERANDS_DIMENSIONS:
        buffer_format(out, "#%d,  %d", instruction->index, instruction->immediate);
        break;
    case OPERANDS_BRANCH:
    case OPERANDS_BRANCH_WIDE:
        buffer_format(out, "%d", instruction->target);
        break;
    default:
        break;
    }
}
