#include "classfile/bytecode.h"

const BytecodeInfo bytecode_info[BYTECODE_COUNT] = {
#define BYTECODE(name, code, operands, pops, pushes, sentence)                                               \
    [code] = {#name, pops, pushes, sentence, OPERANDS_##operands},
#include "classfile/bytecodes.def"
#undef BYTECODE
};

// The opcode included; 0 where the operands decide.
static const uint8_t fixed_lengths[] = {
    [OPERANDS_NONE] = 1,       [OPERANDS_BYTE] = 2,        [OPERANDS_SHORT] = 3,
    [OPERANDS_ARRAY_TYPE] = 2, [OPERANDS_LOCAL] = 2,       [OPERANDS_LOCAL_0] = 1,
    [OPERANDS_LOCAL_1] = 1,    [OPERANDS_LOCAL_2] = 1,     [OPERANDS_LOCAL_3] = 1,
    [OPERANDS_INCREMENT] = 3,  [OPERANDS_POOL_BYTE] = 2,   [OPERANDS_POOL] = 3,
    [OPERANDS_INTERFACE] = 5,  [OPERANDS_DYNAMIC] = 5,     [OPERANDS_DIMENSIONS] = 4,
    [OPERANDS_BRANCH] = 3,     [OPERANDS_BRANCH_WIDE] = 5, [OPERANDS_WIDE] = 0,
};

// A switch's operands start at the next multiple of four.
static uint32_t switch_operands(uint32_t pc)
{
    return (pc + 4) & ~3U;
}

// The length of wide or a switch, or 0 if it has none. Reads nothing at or past `limit`.
static int64_t variable_length(const uint8_t *code, uint32_t limit, uint32_t pc)
{
    if (code[pc] == BC_wide) {
        if (pc + 1 >= limit || code[pc + 1] >= BYTECODE_COUNT)
            return 0;
        OperandFormat format = bytecode_info[code[pc + 1]].operands;
        return format == OPERANDS_LOCAL ? 4 : format == OPERANDS_INCREMENT ? 6 : 0;
    }
    bool table = code[pc] == BC_tableswitch;
    uint32_t start = switch_operands(pc);
    uint32_t cases = start + (table ? 12 : 8);
    if (cases > limit)
        return 0;
    int64_t second = (int32_t)read_u4(code + start + 4);
    int64_t count = table ? (int32_t)read_u4(code + start + 8) - second + 1 : second;
    if (count < (table ? 1 : 0))
        return 0;
    return cases - pc + count * (table ? 4 : 8);
}

uint32_t bytecode_checked_length(const uint8_t *code, uint32_t code_length, uint32_t pc)
{
    if (code[pc] >= BYTECODE_COUNT)
        return 0;
    int64_t length = fixed_lengths[bytecode_info[code[pc]].operands];
    if (length == 0)
        length = variable_length(code, code_length, pc);
    return length <= code_length - pc ? (uint32_t)length : 0;
}

static int32_t constant_value(Opcode opcode)
{
    Opcode zero = opcode >= BC_dconst_0   ? BC_dconst_0
                  : opcode >= BC_fconst_0 ? BC_fconst_0
                  : opcode >= BC_lconst_0 ? BC_lconst_0
                                          : BC_iconst_0;
    return (int32_t)opcode - (int32_t)zero;
}

static Instruction decode_switch(const uint8_t *code, uint32_t pc)
{
    const uint8_t *operands = code + switch_operands(pc);
    bool table = code[pc] == BC_tableswitch;
    uint32_t second = read_u4(operands + 4);
    return (Instruction){.pc = pc,
                         .length = (uint32_t)variable_length(code, UINT32_MAX, pc),
                         .opcode = code[pc],
                         .general = code[pc],
                         .immediate = table ? (int32_t)second : 0,
                         .target = (int32_t)(pc + read_u4(operands)),
                         .case_count = table ? read_u4(operands + 8) - second + 1 : second,
                         .cases = operands + (table ? 12 : 8)};
}

Instruction bytecode_decode(const uint8_t *code, uint32_t pc)
{
    Opcode opcode = code[pc];
    OperandFormat format = bytecode_info[opcode].operands;
    const uint8_t *operands = code + pc + 1;
    Instruction result = {.pc = pc, .length = fixed_lengths[format], .opcode = opcode, .general = opcode};
    switch (format) {
    case OPERANDS_NONE:
        if (opcode >= BC_iconst_m1 && opcode <= BC_dconst_1)
            result.immediate = constant_value(opcode);
        break;
    case OPERANDS_BYTE:
        result.immediate = (int32_t)(int8_t)operands[0];
        break;
    case OPERANDS_SHORT:
        result.immediate = (int16_t)read_u2(operands);
        break;
    case OPERANDS_ARRAY_TYPE:
        result.immediate = operands[0];
        break;
    case OPERANDS_LOCAL:
    case OPERANDS_POOL_BYTE:
        result.index = operands[0];
        break;
    case OPERANDS_LOCAL_0:
    case OPERANDS_LOCAL_1:
    case OPERANDS_LOCAL_2:
    case OPERANDS_LOCAL_3:
        result.index = (uint16_t)(format - OPERANDS_LOCAL_0);
        result.general = opcode < BC_istore ? BC_iload + (opcode - BC_iload_0) / 4
                                            : BC_istore + (opcode - BC_istore_0) / 4;
        break;
    case OPERANDS_INCREMENT:
        result.index = operands[0];
        result.immediate = (int32_t)(int8_t)operands[1];
        break;
    case OPERANDS_POOL:
    case OPERANDS_DYNAMIC:
        result.index = read_u2(operands);
        if (opcode == BC_ldc_w || opcode == BC_ldc2_w)
            result.general = BC_ldc;
        break;
    case OPERANDS_INTERFACE:
    case OPERANDS_DIMENSIONS:
        result.index = read_u2(operands);
        result.immediate = operands[2];
        break;
    case OPERANDS_BRANCH:
        result.target = (int32_t)pc + (int16_t)read_u2(operands);
        break;
    case OPERANDS_BRANCH_WIDE:
        result.target = (int32_t)(pc + read_u4(operands));
        result.general = opcode == BC_goto_w ? BC_goto : BC_jsr;
        break;
    case OPERANDS_TABLESWITCH:
    case OPERANDS_LOOKUPSWITCH:
        return decode_switch(code, pc);
    case OPERANDS_WIDE:
        result.opcode = result.general = operands[0];
        result.wide = true;
        result.index = read_u2(operands + 1);
        result.length = (uint32_t)variable_length(code, UINT32_MAX, pc);
        if (result.opcode == BC_iinc)
            result.immediate = (int16_t)read_u2(operands + 3);
        break;
    }
    return result;
}
