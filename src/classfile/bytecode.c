#include "classfile/bytecode.h"

const BytecodeInfo bytecode_info[BYTECODE_COUNT] = {
#define BYTECODE(name, code, operands, pops, pushes, sentence)                                               \
    [code] = {#name, pops, pushes, sentence, OPERANDS_##operands},
#include "classfile/bytecodes.def"
#undef BYTECODE
};

// For each format of operands: the instruction's length, the shift that leaves its index, and what is added.
#define FORM_NONE 1, 16, 0
#define FORM_BYTE 2, 16, 0
#define FORM_SHORT 3, 16, 0
#define FORM_ARRAY_TYPE 2, 16, 0
#define FORM_LOCAL 2, 8, 0
#define FORM_LOCAL_0 1, 16, 0
#define FORM_LOCAL_1 1, 16, 1
#define FORM_LOCAL_2 1, 16, 2
#define FORM_LOCAL_3 1, 16, 3
#define FORM_INCREMENT 3, 8, 0
#define FORM_POOL_BYTE 2, 8, 0
#define FORM_POOL 3, 0, 0
#define FORM_INTERFACE 5, 0, 0
#define FORM_DYNAMIC 5, 0, 0
#define FORM_DIMENSIONS 4, 0, 0
#define FORM_BRANCH 3, 16, 0
#define FORM_BRANCH_WIDE 5, 16, 0
#define FORM_TABLESWITCH 0, 16, 0
#define FORM_LOOKUPSWITCH 0, 16, 0
#define FORM_WIDE 0, 16, 0

#define WITHIN(code, first, last) ((code) >= BC_##first && (code) <= BC_##last)
// clang-format off
#define GENERAL(code) (WITHIN(code, iload_0, aload_3)   ? BC_iload + ((code) - BC_iload_0) / 4 \
                     : WITHIN(code, istore_0, astore_3) ? BC_istore + ((code) - BC_istore_0) / 4 \
                     : WITHIN(code, ldc_w, ldc2_w)      ? BC_ldc \
                     : WITHIN(code, goto_w, jsr_w)      ? BC_goto + (code) - BC_goto_w : (code))
#define VALUE(code) ((code) - (WITHIN(code, iconst_m1, iconst_5) ? BC_iconst_0 \
                             : WITHIN(code, lconst_0, lconst_1)  ? BC_lconst_0 \
                             : WITHIN(code, fconst_0, fconst_2)  ? BC_fconst_0 \
                             : WITHIN(code, dconst_0, dconst_1)  ? BC_dconst_0 : (code)))
// clang-format on
#define SLOTS_OF(kind) ((kind) == 'J' || (kind) == 'D' ? 2 : (kind) != '*')
#define SLOTS(kinds)                                                                                         \
    (SLOTS_OF((kinds)[0]) + SLOTS_OF((kinds)[1]) + SLOTS_OF((kinds)[2]) + SLOTS_OF((kinds)[3]))

const OpcodeForm opcode_forms[BYTECODE_COUNT] = {
#define BYTECODE(name, code, operands, pops, pushes, sentence)                                               \
    [code] = {FORM_##operands,     OPERANDS_##operands, GENERAL(code),                                       \
              (int8_t)VALUE(code), SLOTS(pops "****"),  (pushes)[0]},
#include "classfile/bytecodes.def"
#undef BYTECODE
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
    int64_t length = opcode_forms[code[pc]].length;
    if (length == 0)
        length = variable_length(code, code_length, pc);
    return length <= code_length - pc ? (uint32_t)length : 0;
}

static void decode_switch(const uint8_t *code, Instruction *instruction)
{
    const uint8_t *operands = code + switch_operands(instruction->pc);
    instruction->target = (int32_t)(instruction->pc + read_u4(operands));
    if (instruction->opcode == BC_tableswitch) {
        instruction->immediate = (int32_t)read_u4(operands + 4);
        instruction->case_count = read_u4(operands + 8) - read_u4(operands + 4) + 1;
        instruction->cases = operands + 12;
    } else {
        instruction->case_count = read_u4(operands + 4);
        instruction->cases = operands + 8;
    }
}

Instruction bytecode_decode_variable(const uint8_t *code, uint32_t pc)
{
    Instruction result = {
        .pc = pc, .length = (uint32_t)variable_length(code, UINT32_MAX, pc), .wide = code[pc] == BC_wide};
    result.opcode = result.general = code[pc + result.wide];
    if (result.wide) {
        result.index = read_u2(code + pc + 2);
        result.immediate = result.opcode == BC_iinc ? (int16_t)read_u2(code + pc + 4) : 0;
    } else {
        decode_switch(code, &result);
    }
    return result;
}
