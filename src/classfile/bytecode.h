// The instruction set (JVMS 6.5), from the table in bytecodes.def, and the decoding of one instruction.
#pragma once

#include "classfile/bytes.h"

#include <stdbool.h>

typedef enum {
#define BYTECODE(name, code, operands, pops, pushes, sentence) BC_##name = (code),
#include "classfile/bytecodes.def"
#undef BYTECODE
    BYTECODE_COUNT
} Opcode;

// What follows the opcode, and the fields of Instruction that it fills.
typedef enum {
    OPERANDS_NONE,
    OPERANDS_BYTE,       // immediate
    OPERANDS_SHORT,      // immediate
    OPERANDS_ARRAY_TYPE, // immediate; see bytecode_array_type
    OPERANDS_LOCAL,      // index
    OPERANDS_LOCAL_0,    // index, though nothing follows the opcode
    OPERANDS_LOCAL_1,
    OPERANDS_LOCAL_2,
    OPERANDS_LOCAL_3,
    OPERANDS_INCREMENT,    // index, immediate
    OPERANDS_POOL_BYTE,    // index
    OPERANDS_POOL,         // index
    OPERANDS_INTERFACE,    // index, immediate (the count), and a zero byte
    OPERANDS_DYNAMIC,      // index, and two zero bytes
    OPERANDS_DIMENSIONS,   // index, immediate
    OPERANDS_BRANCH,       // target
    OPERANDS_BRANCH_WIDE,  // target
    OPERANDS_TABLESWITCH,  // target (the default), case_count, cases, immediate (the lowest key)
    OPERANDS_LOOKUPSWITCH, // target (the default), case_count, cases
    OPERANDS_WIDE,
} OperandFormat;

typedef struct {
    const char *name;
    const char *pops; // kinds, bottom first; see bytecodes.def
    const char *pushes;
    const char *sentence;
    OperandFormat operands;
} BytecodeInfo;

extern const BytecodeInfo bytecode_info[BYTECODE_COUNT];

typedef struct {
    uint32_t pc;
    uint32_t length;
    Opcode opcode; // never BC_wide: that gives the opcode it modifies, and sets `wide`
    Opcode
        general; // the same, but iload for iload_2, ldc for ldc_w and ldc2_w, goto for goto_w, jsr for jsr_w
    uint16_t wide;     // true or false; a bool would leave padding, which makes each decoding stall on a copy
    uint16_t index;    // of a local or a pool entry
    int32_t immediate; // also the value of iconst_*, lconst_*, fconst_* and dconst_*
    int32_t target;    // a pc, not an offset
    uint32_t case_count;
    const uint8_t *cases; // see switch_key and switch_target
} Instruction;

// The length of the instruction at `pc`, or 0 if its opcode is unknown, its form is impossible or it runs
// past the end of the code. Unverified code must pass this before it is decoded.
uint32_t bytecode_checked_length(const uint8_t *code, uint32_t code_length, uint32_t pc);

// What the table implies for each opcode, in the form that is quickest to use.
typedef struct {
    uint8_t length;      // 0 where the operands decide
    uint8_t index_shift; // that leaves the index from the two bytes after the opcode
    uint8_t implied_index;
    uint8_t operands;
    uint8_t general;
    int8_t implied_value;
    uint8_t popped_slots; // not counting what a `*` stands for
    char pushed;          // the first of `pushes`
} OpcodeForm;

extern const OpcodeForm opcode_forms[BYTECODE_COUNT];

// A switch, or wide.
Instruction bytecode_decode_variable(const uint8_t *code, uint32_t pc);

// Reads the two bytes after any opcode. In a Code attribute they are always there.
static inline __attribute__((always_inline)) Instruction bytecode_decode(const uint8_t *code, uint32_t pc)
{
    const uint8_t *operands = code + pc + 1;
    OpcodeForm form = opcode_forms[code[pc]];
    if (__builtin_expect(form.length == 0, 0))
        return bytecode_decode_variable(code, pc);
    uint32_t first = read_u2(operands);
    int32_t immediate = (int32_t)form.implied_value;
    int32_t target = form.operands == OPERANDS_BRANCH ? (int32_t)pc + (int16_t)first : 0;
    enum {
        HAS_MORE = 1 << OPERANDS_BYTE | 1 << OPERANDS_SHORT | 1 << OPERANDS_ARRAY_TYPE |
                   1 << OPERANDS_INCREMENT | 1 << OPERANDS_INTERFACE | 1 << OPERANDS_DIMENSIONS |
                   1 << OPERANDS_BRANCH_WIDE
    };
    if (HAS_MORE >> form.operands & 1) {
        if (form.operands == OPERANDS_BRANCH_WIDE)
            target = (int32_t)(pc + read_u4(operands));
        else if (form.operands >= OPERANDS_INTERFACE)
            immediate = operands[2];
        else
            immediate = form.operands == OPERANDS_SHORT ? (int16_t)first
                        : form.operands == OPERANDS_ARRAY_TYPE
                            ? operands[0]
                            : (int8_t)operands[form.operands == OPERANDS_INCREMENT];
    }
    return (Instruction){.pc = pc,
                         .length = form.length,
                         .opcode = code[pc],
                         .general = form.general,
                         .index = (uint16_t)((first >> form.index_shift) + form.implied_index),
                         .immediate = immediate,
                         .target = target};
}

static inline int32_t switch_key(const Instruction *instruction, uint32_t position)
{
    if (instruction->opcode == BC_tableswitch)
        return instruction->immediate + (int32_t)position;
    return (int32_t)read_u4(instruction->cases + 8 * (uint64_t)position);
}

static inline int32_t switch_target(const Instruction *instruction, uint32_t position)
{
    uint64_t offset =
        instruction->opcode == BC_tableswitch ? 4 * (uint64_t)position : 8 * (uint64_t)position + 4;
    return (int32_t)(instruction->pc + read_u4(instruction->cases + offset));
}

// Whether the instruction has a `target`: a branch, a jsr or a switch.
static inline bool bytecode_branches(Opcode opcode)
{
    OperandFormat format = opcode_forms[opcode].operands;
    return format >= OPERANDS_BRANCH && format <= OPERANDS_LOOKUPSWITCH;
}

// Whether the next instruction can run straight after this one. After a jsr it cannot: a ret leads there.
static inline bool bytecode_falls_through(Opcode opcode)
{
    return !(opcode >= BC_goto && opcode <= BC_return) && opcode != BC_athrow && opcode != BC_goto_w &&
           opcode != BC_jsr_w;
}

static inline bool bytecode_is_load(Opcode opcode)
{
    return opcode >= BC_iload && opcode <= BC_aload_3;
}

static inline bool bytecode_is_store(Opcode opcode)
{
    return opcode >= BC_istore && opcode <= BC_astore_3;
}

static inline bool bytecode_is_shuffle(Opcode opcode)
{
    return opcode >= BC_pop && opcode <= BC_swap;
}

static inline bool bytecode_is_return(Opcode opcode)
{
    return opcode >= BC_ireturn && opcode <= BC_return;
}

static inline bool bytecode_is_invoke(Opcode opcode)
{
    return opcode >= BC_invokevirtual && opcode <= BC_invokedynamic;
}

// The descriptor letter of the elements that newarray makes for this operand; 0 if there is none.
static inline char bytecode_array_type(int32_t operand)
{
    return operand >= 4 && operand <= 11 ? "ZCFDBSIJ"[operand - 4] : '\0';
}
