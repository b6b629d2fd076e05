// The static constraints on code (JVMS 4.9.1): those that hold whatever path leads to an instruction.
#include "loader/verify/method.h"

#include "classfile/descriptor.h"
#include "classfile/names.h"

#include <sys/param.h>

bool verify_find_instructions(Verifier *verifier)
{
    const CodeAttribute *code = verifier->code;
    verifier->marks = ARENA_NEW(&verifier->space.arena, uint8_t, code->length + 1);
    for (uint32_t pc = 0, length; pc < code->length; pc += length) {
        length = bytecode_checked_length(code->bytes, code->length, pc);
        if (length == 0) {
            verifier->pc = (int32_t)pc;
            uint8_t opcode = code->bytes[pc];
            if (opcode >= BYTECODE_COUNT)
                return verify_fail(verifier, RULE_BAD_INSTRUCTION, "0x%02x is not an opcode", opcode);
            return verify_fail(verifier, RULE_BAD_INSTRUCTION,
                               "the operands of %s are malformed, or run past the end of the code",
                               bytecode_info[opcode].name);
        }
        verifier->marks[pc] = MARK_INSTRUCTION;
    }
    return true;
}

static bool check_target(Verifier *verifier, int32_t target)
{
    return verify_is_instruction(verifier, (uint32_t)target) ||
           verify_fail(verifier, RULE_BAD_TARGET, "jumps to pc %d, which is %s", target,
                       (uint32_t)target < verifier->code->length ? "inside an instruction"
                                                                 : "outside the code");
}

static bool check_switch(Verifier *verifier, const Instruction *instruction)
{
    for (uint32_t at = instruction->pc + 1; at % 4 != 0 && verifier->file->major_version < JAVA_VERSION(7);
         at++) {
        if (verifier->code->bytes[at] != 0)
            return verify_fail(verifier, RULE_BAD_OPERAND, "the padding after the opcode is not zero");
    }
    for (uint32_t i = 0; i < instruction->case_count; i++) {
        if (i > 0 && switch_key(instruction, i) <= switch_key(instruction, i - 1)) {
            verify_fail(verifier, RULE_BAD_OPERAND, "the key %d comes after %d", switch_key(instruction, i),
                        switch_key(instruction, i - 1));
            return verify_advise(verifier, "Sort the keys in increasing order, each once.");
        }
        if (!check_target(verifier, switch_target(instruction, i)))
            return false;
    }
    return check_target(verifier, instruction->target);
}

static int local_size(const Instruction *instruction)
{
    const BytecodeInfo *info = &bytecode_info[instruction->opcode];
    return kind_slots(*(bytecode_is_store(instruction->opcode) ? info->pops : info->pushes));
}

uint32_t verify_locals_needed(const MethodInfo *method)
{
    const CodeAttribute *code = method->code;
    int needed = descriptor_argument_slots(method->descriptor) + !(method->flags & ACC_STATIC);
    for (uint32_t pc = 0; pc < code->length && bytecode_checked_length(code->bytes, code->length, pc) > 0;) {
        Instruction instruction = bytecode_decode(code->bytes, pc);
        OperandFormat operands = bytecode_info[instruction.opcode].operands;
        if (operands >= OPERANDS_LOCAL && operands <= OPERANDS_INCREMENT)
            needed = MAX(needed, instruction.index + local_size(&instruction));
        pc += instruction.length;
    }
    return (uint32_t)needed;
}

static bool check_local(Verifier *verifier, const Instruction *instruction)
{
    int size = local_size(instruction);
    if (instruction->index + size <= verifier->code->max_locals)
        return true;
    verify_fail(verifier, RULE_MAX_LOCALS, "uses local %d%s, but max_locals is %d",
                instruction->index + size - 1, size == 2 ? " for the second half of its value" : "",
                verifier->code->max_locals);
    return verify_advise_limits(verifier);
}

static bool wrong_constant(Verifier *verifier, const Instruction *instruction, const char *needed)
{
    const char *found = pool_tag_name(pool_tag(verifier->file, instruction->index));
    verify_fail(verifier, RULE_BAD_CONSTANT, "constant #%d does not suit this instruction",
                instruction->index);
    return verify_contrast(verifier, needed, found != NULL ? found : "no such entry");
}

static bool check_tag(Verifier *verifier, const Instruction *instruction, ConstantTag tag)
{
    return pool_tag(verifier->file, instruction->index) == tag ||
           wrong_constant(verifier, instruction, pool_tag_name(tag));
}

static bool check_ldc(Verifier *verifier, const Instruction *instruction)
{
    char kind = pool_loadable_kind(verifier->file, instruction->index);
    bool wide = instruction->opcode == BC_ldc2_w;
    if (kind == 0 || (kind_slots(kind) == 2) != wide) {
        wrong_constant(verifier, instruction, wide ? "a Long or a Double" : "a constant that takes one slot");
        return kind != 0 && verify_advise(verifier, "Use %s.", wide ? "ldc" : "ldc2_w");
    }
    if (pool_tag(verifier->file, instruction->index) == CONSTANT_Class &&
        verifier->file->major_version < JAVA_VERSION(5)) {
        verify_fail(verifier, RULE_BAD_CONSTANT, "ldc can load a Class only from class file version 49 on");
        return verify_advise(verifier, "Emit version 49 (`.bytecode 49.0`), or call Class.forName.");
    }
    return true;
}

static bool check_invocation(Verifier *verifier, const Instruction *instruction)
{
    const ClassFile *file = verifier->file;
    Opcode opcode = instruction->opcode;
    bool either =
        (opcode == BC_invokespecial || opcode == BC_invokestatic) && file->major_version >= JAVA_VERSION(8);
    ConstantTag tag = opcode == BC_invokedynamic ? CONSTANT_InvokeDynamic : CONSTANT_Methodref;
    if (opcode == BC_invokeinterface ||
        (either && pool_tag(file, instruction->index) == CONSTANT_InterfaceMethodref))
        tag = CONSTANT_InterfaceMethodref;
    if (!check_tag(verifier, instruction, tag))
        return false;

    NameAndType callee = pool_name_and_type(file, pool_operand(file, instruction->index, 1));
    if (callee.name->text[0] == '<' &&
        (opcode != BC_invokespecial || strcmp(callee.name->text, "<init>") != 0))
        return verify_fail(verifier, RULE_BAD_CONSTRUCTOR, "this instruction cannot call %s",
                           callee.name->text);
    int slots = (int)type_signature(verifier->types, callee.descriptor)->argument_slots +
                (opcode != BC_invokestatic && opcode != BC_invokedynamic);
    if (opcode == BC_invokeinterface && instruction->immediate != slots) {
        verify_fail(verifier, RULE_BAD_OPERAND,
                    "the count is %d, but the receiver and the arguments take %d slots",
                    instruction->immediate, slots);
        return verify_advise(verifier, "Make the count %d.", slots);
    }
    const uint8_t *bytes = verifier->code->bytes + instruction->pc;
    if (instruction->length == 5 && (bytes[4] != 0 || (opcode == BC_invokedynamic && bytes[3] != 0)))
        return verify_fail(verifier, RULE_BAD_OPERAND,
                           "the unused bytes at the end of the instruction are not zero");
    return true;
}

static bool check_class_operand(Verifier *verifier, const Instruction *instruction)
{
    if (!check_tag(verifier, instruction, CONSTANT_Class))
        return false;
    int dimensions = (int)strspn(pool_class_name(verifier->file, instruction->index)->text, "[");
    if (instruction->opcode == BC_new && dimensions > 0) {
        verify_fail(verifier, RULE_BAD_CONSTANT, "new cannot make an array");
        return verify_advise(verifier, "Use newarray, anewarray or multianewarray.");
    }
    if (instruction->opcode == BC_anewarray && dimensions == MAX_ARRAY_DIMENSIONS)
        return verify_fail(verifier, RULE_BAD_OPERAND, "an array has at most %d dimensions",
                           MAX_ARRAY_DIMENSIONS);
    if (instruction->opcode == BC_multianewarray &&
        (instruction->immediate == 0 || instruction->immediate > dimensions)) {
        return verify_fail(verifier, RULE_BAD_OPERAND, "makes %d dimensions of a type that has %d",
                           instruction->immediate, dimensions);
    }
    return true;
}

static bool check_pool_operand(Verifier *verifier, const Instruction *instruction)
{
    if (instruction->general == BC_ldc)
        return check_ldc(verifier, instruction);
    if (bytecode_is_invoke(instruction->opcode))
        return check_invocation(verifier, instruction);
    if (instruction->opcode >= BC_getstatic && instruction->opcode <= BC_putfield) {
        return check_tag(verifier, instruction, CONSTANT_Fieldref) &&
               (pool_member(verifier->file, instruction->index).class_name->text[0] != '[' ||
                verify_fail(verifier, RULE_BAD_CONSTANT, "an array has no fields") ||
                verify_advise(verifier, "Use arraylength for an array's length."));
    }
    return check_class_operand(verifier, instruction);
}

bool verify_operands(Verifier *verifier, const Instruction *instruction)
{
    if (!verifier->types->inferring && (instruction->general == BC_jsr || instruction->opcode == BC_ret)) {
        verify_fail(verifier, RULE_BAD_INSTRUCTION, "class files from version 51 on may not use subroutines");
        return verify_advise(verifier,
                             "Copy the subroutine's code to each place that calls it, or emit version 49.");
    }
    switch (bytecode_info[instruction->opcode].operands) {
    case OPERANDS_NONE:
    case OPERANDS_BYTE:
    case OPERANDS_SHORT:
        return true;
    case OPERANDS_ARRAY_TYPE:
        return bytecode_array_type(instruction->immediate) != 0 ||
               verify_fail(verifier, RULE_BAD_OPERAND, "%d is no array type; those go from 4 to 11",
                           instruction->immediate);
    case OPERANDS_POOL_BYTE:
    case OPERANDS_POOL:
    case OPERANDS_INTERFACE:
    case OPERANDS_DYNAMIC:
    case OPERANDS_DIMENSIONS:
        return check_pool_operand(verifier, instruction);
    case OPERANDS_BRANCH:
    case OPERANDS_BRANCH_WIDE:
        return check_target(verifier, instruction->target);
    case OPERANDS_TABLESWITCH:
    case OPERANDS_LOOKUPSWITCH:
        return check_switch(verifier, instruction);
    default:
        return check_local(verifier, instruction);
    }
}

// JVMS 4.7.13.
bool verify_variable_ranges(Verifier *verifier)
{
    Attribute table;
    for (Attributes rest = verifier->code->attributes; attribute_next(verifier->file, &rest, &table);) {
        if (attribute_kind(verifier->file, table) != ATTRIBUTE_LocalVariableTable)
            continue;
        for (uint32_t at = 2; at < table.length; at += 10) {
            uint32_t start = read_u2(table.bytes + at);
            uint32_t end = start + read_u2(table.bytes + at + 2);
            if (verify_is_instruction(verifier, start) &&
                (end == verifier->code->length || verify_is_instruction(verifier, end)))
                continue;
            verify_fail(verifier, RULE_BAD_VARIABLE_RANGE,
                        "the range %u..%u of the variable %s splits an instruction", start, end,
                        pool_utf8(verifier->file, read_u2(table.bytes + at + 4))->text);
            return verify_as_format_error(verifier);
        }
    }
    return true;
}
