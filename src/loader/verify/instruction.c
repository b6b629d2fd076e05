// What each instruction needs from the frame, and what it leaves there (JVMS 4.10.1.9). Most say all of that
// in the table of bytecodes; here is what references add to it. Fields and calls are in verify_member.c.
#include "loader/verify/method.h"

#include "classfile/descriptor.h"

// Needs that no one type expresses. They are never in a frame.
enum {
    ANY_REFERENCE = 'A', // uninitialised or not
    ANY_ARRAY = '[',
};

bool verify_push(Verifier *verifier, Type type)
{
    const Stack *stack = stack_push(&verifier->space, verifier->frame.stack, type);
    if (type_is_wide(type))
        stack = stack_push(&verifier->space, stack, type_simple(TYPE_SECOND_HALF));
    verifier->frame.stack = stack;
    return true;
}

static bool satisfies(Verifier *verifier, Type found, Type needed)
{
    if (type_equals(found, needed))
        return true;
    if (needed.base == ANY_REFERENCE)
        return type_is_object(found) || type_is_uninitialized(found);
    if (needed.base == ANY_ARRAY)
        return found.dimensions > 0 || found.base == TYPE_NULL;
    // baload and bastore serve both.
    Opcode opcode = verifier->code->bytes[verifier->pc];
    if (needed.base == 'B' && (opcode == BC_baload || opcode == BC_bastore) && found.base == 'Z')
        found.base = 'B';
    return type_is_assignable(verifier->types, found, needed);
}

static const char *describe_need(Verifier *verifier, Type needed)
{
    return needed.base == ANY_REFERENCE ? "a reference"
           : needed.base == ANY_ARRAY   ? "an array"
                                        : verify_describe_type(verifier, needed);
}

static bool is_number(Type type)
{
    return type_is(type, 'I') || type_is(type, 'F') || type_is_wide(type);
}

// What starts the names of the instructions for this type.
static char prefix_for(Type type)
{
    return !is_number(type) ? 'a' : type.base == 'J' ? 'l' : (char)(type.base - 'A' + 'a');
}

static bool advise_conversion(Verifier *verifier, Type found, Type needed)
{
    const char *name = bytecode_info[bytecode_decode(verifier->code->bytes, verifier->pc).opcode].name;
    bool is_store = strncmp(name + 1, "store", strlen("store")) == 0;
    if (is_store && found.base != TYPE_TOP)
        return verify_advise(verifier, "Use %c%s.", prefix_for(found), name + 1);
    if (is_number(found) && is_number(needed))
        return verify_advise(verifier, "Convert the value with %c2%c.", prefix_for(found),
                             prefix_for(needed));
    if (type_is_object(found) && type_is_object(needed))
        return verify_advise(
            verifier, "If it really is one, say so first with checkcast. Else check the operands' order.");
    if (is_number(found) && type_is(needed, TYPE_CLASS))
        return verify_advise(verifier,
                             "Check the operands' order, or box the number first (as by Integer.valueOf).");
    return false;
}

static bool wrong_operand(Verifier *verifier, Type found, Type needed, const char *role)
{
    if (type_is_uninitialized(found) && !is_number(needed)) {
        verify_fail(verifier, RULE_UNINITIALIZED, "%s has not been constructed yet", role);
        if (found.base == TYPE_UNINITIALIZED_THIS)
            verify_advise(verifier, "Call the superclass's <init> before any other use of this.");
    } else {
        verify_fail(verifier, RULE_WRONG_TYPE, "%s has the wrong type", role);
        advise_conversion(verifier, found, needed);
    }
    return verify_contrast(verifier, describe_need(verifier, needed), verify_describe_type(verifier, found));
}

bool verify_pop(Verifier *verifier, Type needed, const char *role, Type *found)
{
    const Stack *top = verifier->frame.stack;
    if (top == NULL) {
        verify_fail(verifier, RULE_STACK_UNDERFLOW, "%s is missing from the stack", role);
        return verify_contrast(verifier, describe_need(verifier, needed), "nothing");
    }
    if (top->type.base == TYPE_SECOND_HALF)
        top = top->below;
    // To the rules TYPE_TOP accepts anything, and here it does too, for callers that look for themselves.
    if (!satisfies(verifier, top->type, needed))
        return wrong_operand(verifier, top->type, needed, role);
    verifier->frame.stack = top->below;
    if (found != NULL)
        *found = top->type;
    return true;
}

static bool read_local(Verifier *verifier, uint32_t slot, Type needed, Type *found)
{
    const Locals *locals = verifier->frame.locals;
    *found = locals_get(&verifier->space, locals, slot);
    if (type_is_wide(*found) && locals_get(&verifier->space, locals, slot + 1).base != TYPE_SECOND_HALF)
        *found = type_simple(TYPE_TOP);
    if (satisfies(verifier, *found, needed))
        return true;
    if (found->base == TYPE_TOP) {
        verify_fail(verifier, RULE_UNSET_LOCAL, "reads local %u, which is not set on every path to here",
                    slot);
        verifier->fault.unset_slot = (int32_t)slot;
    } else if (found->base == TYPE_SECOND_HALF) {
        verify_fail(verifier, RULE_SPLIT_VALUE, "local %u is the second half of a long or double", slot);
        verify_advise(verifier, "A long or double takes two locals, so the next variable is two further on.");
    } else {
        verify_fail(verifier, RULE_WRONG_TYPE, "local %u has the wrong type", slot);
        if (found->base == TYPE_RETURN_ADDRESS)
            verify_advise(verifier, "Only ret can read a return address.");
        else
            verify_advise(
                verifier, "Use %cload, or another local.%s", prefix_for(*found),
                slot == 0 && !(verifier->method->flags & ACC_STATIC) ? " Local 0 starts out as this." : "");
    }
    return verify_contrast(verifier, describe_need(verifier, needed), verify_describe_type(verifier, *found));
}

static bool store_local(Verifier *verifier, uint32_t slot, char kind)
{
    const Stack *top = verifier->frame.stack;
    bool address = kind == 'A' && top != NULL && top->type.base == TYPE_RETURN_ADDRESS;
    Type type = {0};
    if (!verify_pop(verifier, address ? top->type : type_simple(kind), "the value", &type))
        return false;
    FrameSpace *space = &verifier->space;
    const Locals *locals = verifier->frame.locals;
    // Overwriting half of a long or double spoils the other half.
    uint32_t next = slot + kind_slots(kind);
    if (slot > 0 && type_is_wide(locals_get(space, locals, slot - 1)))
        locals = locals_set(space, locals, slot - 1, type_simple(TYPE_TOP));
    if (next < verifier->code->max_locals && locals_get(space, locals, next).base == TYPE_SECOND_HALF)
        locals = locals_set(space, locals, next, type_simple(TYPE_TOP));
    if (type_is_wide(type))
        locals = locals_set(space, locals, slot + 1, type_simple(TYPE_SECOND_HALF));
    verifier->frame.locals = locals_set(space, locals, slot, type);
    return true;
}

// pop, dup and swap in all their forms. A long or double may be moved, but never cut in two.
static bool shuffle(Verifier *verifier, const BytecodeInfo *info)
{
    Type slots[4];
    int count = (int)strlen(info->pops);
    int first_moved = info->pushes[0] != '\0' ? info->pushes[0] - 'a' : 0;
    const Stack *stack = verifier->frame.stack;
    for (int i = count - 1; i >= 0; i--, stack = stack->below) {
        if (stack == NULL) {
            return verify_fail(verifier, RULE_STACK_UNDERFLOW, "needs %d slot%s, but the stack has %u", count,
                               count == 1 ? "" : "s", stack_depth(verifier->frame.stack));
        }
        slots[i] = stack->type;
        if (slots[i].base == TYPE_SECOND_HALF && (i == 0 || i == first_moved)) {
            return verify_fail(verifier, RULE_SPLIT_VALUE, "would separate the two halves of a %s",
                               verify_describe_type(verifier, stack->below->type));
        }
        if (slots[i].base == TYPE_TOP)
            return verify_fail(verifier, RULE_WRONG_TYPE, "a slot that it moves holds nothing usable");
    }
    for (const char *push = info->pushes; *push != '\0'; push++)
        stack = stack_push(&verifier->space, stack, slots[*push - 'a']);
    verifier->frame.stack = stack;
    return true;
}

static bool access_array(Verifier *verifier, int position, bool store)
{
    static const char elements[] = "IJFDLBCS"; // in the order of the opcodes
    Type array =
        elements[position] == TYPE_CLASS ? verifier->types->object_type : type_simple(elements[position]);
    array.dimensions = 1;
    Type element = type_of_elements(array);
    Type found = {0};
    if ((store && !verify_pop(verifier, element, "the value", NULL)) ||
        !verify_pop(verifier, type_simple('I'), "the index", NULL))
        return false;
    if (!verify_pop(verifier, array, "the array", &found)) {
        return verifier->fault.rule == RULE_WRONG_TYPE &&
               verify_advise(
                   verifier,
                   "Push the array, then the index, and use the instruction for the array's elements.");
    }
    return store || verify_push(verifier, element.base == TYPE_CLASS ? type_of_elements(found) : element);
}

static bool check_return(Verifier *verifier, const Instruction *instruction)
{
    Type result = verifier->signature->result;
    char declared = type_is_object(result) ? 'A' : result.base;
    char given = instruction->opcode == BC_return ? 'V' : bytecode_info[instruction->opcode].pops[0];
    if (declared != given) {
        verify_fail(verifier, RULE_WRONG_RETURN, "the method is declared to return something else");
        verify_advise(verifier, "Use %.*sreturn, or change the descriptor.", declared != 'V',
                      (char[]){prefix_for(result), 0});
        return verify_contrast(verifier, verify_describe_type(verifier, result),
                               describe_need(verifier, type_simple(given)));
    }
    if (given != 'V')
        return verify_pop(verifier, result, "the result", NULL);
    return !verifier->frame.this_uninitialized ||
           verify_fail(verifier, RULE_MISSING_SUPER,
                       "the constructor returns without having called super() or this()");
}

static Type type_of_constant(Verifier *verifier, uint16_t index)
{
    switch (pool_tag(verifier->file, index)) {
    case CONSTANT_String:
        return type_of_class(symbol_of("java/lang/String"));
    case CONSTANT_Class:
        return type_of_class(symbol_of("java/lang/Class"));
    case CONSTANT_MethodHandle:
        return type_of_class(symbol_of("java/lang/invoke/MethodHandle"));
    case CONSTANT_MethodType:
        return type_of_class(symbol_of("java/lang/invoke/MethodType"));
    case CONSTANT_Dynamic:
        return type_signature(verifier->types, pool_descriptor(verifier->file, index))->result;
    default:
        return type_simple(pool_loadable_kind(verifier->file, index));
    }
}

// What an 'A' among the pops of the table asks for.
static Type reference_needed(const Verifier *verifier, Opcode opcode)
{
    switch (opcode) {
    case BC_athrow:
        return verifier->types->throwable_type;
    case BC_arraylength:
        return type_simple(ANY_ARRAY);
    case BC_checkcast:
    case BC_instanceof:
        return verifier->types->object_type;
    case BC_ifnull:
    case BC_ifnonnull:
        return type_simple(ANY_REFERENCE);
    default: // the comparisons and the monitors, which only JVMS 4.10.1 allows on uninitialised objects
        return verifier->types->inferring ? verifier->types->object_type : type_simple(ANY_REFERENCE);
    }
}

// What an 'A' or a '*' among the pushes of the table stands for.
static Type reference_pushed(Verifier *verifier, const Instruction *instruction)
{
    if (instruction->opcode == BC_aconst_null)
        return type_simple(TYPE_NULL);
    if (instruction->general == BC_ldc)
        return type_of_constant(verifier, instruction->index);
    if (instruction->opcode == BC_new)
        return (Type){.base = TYPE_UNINITIALIZED, .pc = (uint16_t)instruction->pc};
    if (instruction->opcode == BC_newarray)
        return (Type){.base = bytecode_array_type(instruction->immediate), .dimensions = 1};
    Type type = type_of_entry(verifier->types, instruction->index);
    type.dimensions += instruction->opcode == BC_anewarray;
    return type;
}

static bool apply_table(Verifier *verifier, const Instruction *instruction, const BytecodeInfo *info)
{
    bool lengths = info->pops[0] == '*'; // multianewarray
    int count = lengths ? instruction->immediate : (int)strlen(info->pops);
    for (int i = count - 1; i >= 0; i--) {
        char kind = lengths ? 'I' : info->pops[i];
        Type needed = kind == 'A' ? reference_needed(verifier, instruction->opcode) : type_simple(kind);
        const char *role = lengths      ? "a length"
                           : count == 1 ? "the operand"
                           : i == 0     ? "the first operand"
                                        : "the second operand";
        if (!verify_pop(verifier, needed, role, NULL))
            return false;
    }
    switch (info->pushes[0]) {
    case '\0':
        return true;
    case 'A':
    case '*':
        return verify_push(verifier, reference_pushed(verifier, instruction));
    case 'R':
        return verify_push(verifier,
                           (Type){.base = TYPE_RETURN_ADDRESS, .pc = (uint16_t)instruction->target});
    default:
        return verify_push(verifier, type_simple(info->pushes[0]));
    }
}

static bool apply(Verifier *verifier, const Instruction *instruction)
{
    Opcode opcode = instruction->opcode;
    const BytecodeInfo *info = &bytecode_info[opcode];
    Type local;
    if (bytecode_is_load(opcode))
        return read_local(verifier, instruction->index, type_simple(info->pushes[0]), &local) &&
               verify_push(verifier, local);
    if (bytecode_is_invoke(opcode))
        return verify_invocation(verifier, instruction);
    if (opcode >= BC_getstatic && opcode <= BC_putfield)
        return verify_field_access(verifier, instruction);
    if (bytecode_is_store(opcode))
        return store_local(verifier, instruction->index, info->pops[0]);
    if (bytecode_is_shuffle(opcode))
        return shuffle(verifier, info);
    if (bytecode_is_return(opcode))
        return check_return(verifier, instruction);
    if (opcode >= BC_iaload && opcode <= BC_saload)
        return access_array(verifier, (int)opcode - BC_iaload, false);
    if (opcode >= BC_iastore && opcode <= BC_sastore)
        return access_array(verifier, (int)opcode - BC_iastore, true);
    if (opcode == BC_iinc)
        return read_local(verifier, instruction->index, type_simple('I'), &local);
    return apply_table(verifier, instruction, info);
}

bool verify_instruction(Verifier *verifier, const Instruction *instruction)
{
    if (verifier->types->client->note_types != NULL)
        verify_note_types(verifier);
    if (!verify_reach_handlers(verifier, false) || !apply(verifier, instruction))
        return false;
    uint32_t depth = stack_depth(verifier->frame.stack);
    if (depth > verifier->deepest)
        verifier->deepest = depth;
    if (depth > verifier->code->max_stack) {
        verify_fail(verifier, RULE_MAX_STACK, "the stack grows to %u slot%s, but max_stack is %d", depth,
                    depth == 1 ? "" : "s", verifier->code->max_stack);
        return verify_advise_limits(verifier);
    }
    if (!bytecode_branches(instruction->opcode) || instruction->general == BC_jsr)
        return verify_within_budget(verifier);
    for (uint32_t i = 0; i < instruction->case_count; i++) {
        if (!verifier->transfer(verifier, switch_target(instruction, i), &verifier->frame))
            return false;
    }
    return verifier->transfer(verifier, instruction->target, &verifier->frame);
}
