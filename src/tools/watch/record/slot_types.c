#include "tools/watch/record/slot_types.h"

#include "classfile/descriptor.h"

char slot_type_of(char letter)
{
    return letter == 'Z' || letter == 'C' ? letter : descriptor_kind(&letter);
}

static int slots_of_operand(const ClassFile *file, const Instruction *instruction)
{
    if (instruction->opcode == BC_multianewarray)
        return instruction->immediate;
    Symbol descriptor = pool_descriptor(file, instruction->index);
    return descriptor->text[0] == '(' ? descriptor_argument_slots(descriptor)
                                      : kind_slots(descriptor->text[0]);
}

int slots_popped(const ClassFile *file, const Instruction *instruction)
{
    int slots = 0;
    for (const char *kind = bytecode_info[instruction->opcode].pops; *kind != '\0'; kind++)
        slots += *kind == '*' ? slots_of_operand(file, instruction) : kind_slots(*kind);
    return slots;
}

// Returns how many slots it fills.
static int put(SlotType *slot, char type)
{
    int count = kind_slots(type);
    for (int i = 0; i < count; i++)
        slot[i] = (SlotType){i == 0 ? type : '\0', 0};
    return count;
}

void slot_types_start(SlotTypes *types, const Method *method)
{
    SlotType *next = types->locals;
    if (!(method->flags & ACC_STATIC))
        next += put(next, 'A');
    for (const char *type = method->descriptor->text + 1; *type != ')'; type = descriptor_skip(type))
        next += put(next, slot_type_of(*type));
    types->stack = types->locals + method->info->code->max_locals;
    types->depth = 0;
}

static char pushed_type(const SlotTypes *types, const ClassFile *file, const Instruction *instruction,
                        char kind)
{
    if (bytecode_is_load(instruction->opcode))
        return types->locals[instruction->index].type;
    if (instruction->opcode == BC_caload || instruction->opcode == BC_i2c)
        return 'C';
    if (kind != '*')
        return kind;
    if (instruction->general == BC_ldc)
        return pool_loadable_kind(file, instruction->index);
    Symbol descriptor = pool_descriptor(file, instruction->index);
    return slot_type_of(descriptor->text[0] == '(' ? *descriptor_return_type(descriptor)
                                                   : descriptor->text[0]);
}

void slot_types_push(SlotTypes *types, const ClassFile *file, const Instruction *instruction)
{
    const BytecodeInfo *info = &bytecode_info[instruction->opcode];
    SlotType *top = types->stack + types->depth;
    if (bytecode_is_store(instruction->opcode)) {
        types->locals[instruction->index] = *top;
    } else if (instruction->opcode == BC_iinc && types->locals[instruction->index].type == 'Z') {
        types->locals[instruction->index].type = 'I';
    } else if (bytecode_is_shuffle(instruction->opcode)) {
        SlotType popped[4];
        memcpy(popped, top, strlen(info->pops) * sizeof *top);
        for (const char *letter = info->pushes; *letter != '\0'; letter++)
            types->stack[types->depth++] = popped[*letter - 'a'];
    } else if (*info->pushes == 'R') {
        types->stack[types->depth++] = (SlotType){'R', (uint16_t)(instruction->pc + instruction->length)};
    } else if (*info->pushes != '\0') {
        types->depth += put(top, pushed_type(types, file, instruction, *info->pushes));
    }
}
