// An instruction as javap writes it.
#pragma once

#include "classfile/bytecode.h"
#include "util/buffer.h"

static inline bool instruction_uses_pool(const Instruction *instruction)
{
    OperandFormat format = bytecode_info[instruction->opcode].operands;
    return format >= OPERANDS_POOL_BYTE && format <= OPERANDS_DIMENSIONS;
}

// "iload_1", or "iload_w" after wide.
void instruction_append_mnemonic(Buffer *out, const Instruction *instruction);
// "#7", "4, -1", " int" (newarray's has that space). Nothing for a switch.
void instruction_append_operands(Buffer *out, const Instruction *instruction);
