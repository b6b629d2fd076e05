// Works back from the failed instruction to the one that pushed the null, and prints that as an expression.
#include "native/null_message.h"

#include "classfile/bytecode.h"
#include "classfile/descriptor.h"
#include "runtime/describe.h"

#include <string.h>

enum { UNKNOWN_SOURCE = UINT16_MAX, MAX_NESTING = 5, TRACKED_LOCALS = 64 };

// The operand stack before an instruction.
typedef struct {
    uint64_t written; // a bit for each local that has been stored into
    uint32_t depth;
    uint16_t sources[]; // for each slot, the pc of the instruction that pushed it
} Stack;

typedef struct {
    Arena *arena;
    const Method *method;
    const ClassFile *file;
    const CodeAttribute *code;
    Stack **stacks; // by pc; NULL where nothing leads yet
    bool grew;
    Buffer *text;
} Analysis;

static uint32_t count_slots(const Analysis *analysis, const Instruction *instruction, bool pushed)
{
    const BytecodeInfo *info = &bytecode_info[instruction->opcode];
    int slots = 0;
    for (const char *kind = pushed ? info->pushes : info->pops; *kind != '\0'; kind++) {
        if (*kind != '*') {
            slots += kind_slots(*kind);
        } else if (instruction->opcode == BC_multianewarray) {
            slots += instruction->immediate;
        } else if (instruction->general == BC_ldc) {
            slots += kind_slots(pool_loadable_kind(analysis->file, instruction->index));
        } else {
            Symbol descriptor = pool_descriptor(analysis->file, instruction->index);
            if (!bytecode_is_invoke(instruction->opcode))
                slots += kind_slots(descriptor->text[0]);
            else
                slots += pushed ? kind_slots(*descriptor_return_type(descriptor))
                                : descriptor_argument_slots(descriptor);
        }
    }
    return (uint32_t)slots;
}

// Where paths meet, a slot that they filled differently has no one source.
static void flow_to(Analysis *analysis, uint32_t pc, const Stack *stack)
{
    if (pc >= analysis->code->length)
        return;
    Stack *known = analysis->stacks[pc];
    if (known == NULL) {
        analysis->stacks[pc] =
            arena_copy(analysis->arena, stack, sizeof(Stack) + stack->depth * sizeof(uint16_t));
        analysis->grew = true;
        return;
    }
    known->written |= stack->written;
    for (uint32_t i = 0; i < known->depth && i < stack->depth; i++) {
        if (known->sources[i] != stack->sources[i])
            known->sources[i] = UNKNOWN_SOURCE;
    }
}

static void apply(const Analysis *analysis, const Instruction *instruction, Stack *stack)
{
    if (instruction->opcode == BC_checkcast)
        return;
    uint32_t popped = count_slots(analysis, instruction, false);
    stack->depth -= popped;
    if (bytecode_is_shuffle(instruction->opcode)) {
        uint16_t taken[4];
        memcpy(taken, stack->sources + stack->depth, popped * sizeof(uint16_t));
        for (const char *letter = bytecode_info[instruction->opcode].pushes; *letter != '\0'; letter++)
            stack->sources[stack->depth++] = taken[*letter - 'a'];
        return;
    }
    for (uint32_t left = count_slots(analysis, instruction, true); left > 0; left--)
        stack->sources[stack->depth++] = (uint16_t)instruction->pc;
    if (bytecode_is_store(instruction->opcode) && instruction->index < TRACKED_LOCALS)
        stack->written |= (popped == 2 ? UINT64_C(3) : UINT64_C(1)) << instruction->index;
}

static void step(Analysis *analysis, const Instruction *instruction, Stack *stack)
{
    const Stack *before = analysis->stacks[instruction->pc];
    memcpy(stack, before, sizeof(Stack) + before->depth * sizeof(uint16_t));
    apply(analysis, instruction, stack);
    if (bytecode_falls_through(instruction->opcode))
        flow_to(analysis, instruction->pc + instruction->length, stack);
    if (bytecode_branches(instruction->opcode))
        flow_to(analysis, (uint32_t)instruction->target, stack);
    for (uint32_t i = 0; i < instruction->case_count; i++)
        flow_to(analysis, (uint32_t)switch_target(instruction, i), stack);
}

// Goes through the code in order, as often as it takes to reach `goal`.
static void analyse(Analysis *analysis, uint32_t goal)
{
    const CodeAttribute *code = analysis->code;
    analysis->stacks = ARENA_NEW(analysis->arena, Stack *, code->length);
    Stack *stack = arena_allocate(analysis->arena, sizeof(Stack) + (code->max_stack + 1U) * sizeof(uint16_t));
    flow_to(analysis, 0, stack);
    stack->depth = 1;
    stack->sources[0] = UNKNOWN_SOURCE;
    for (size_t i = 0; i < code->handler_count; i++)
        flow_to(analysis, code_handler(code, i).handler_pc, stack);
    while (analysis->grew) {
        analysis->grew = false;
        for (uint32_t pc = 0; pc < code->length;) {
            if (pc == goal && analysis->stacks[pc] != NULL)
                return;
            Instruction instruction = bytecode_decode(code->bytes, pc);
            if (analysis->stacks[pc] != NULL)
                step(analysis, &instruction, stack);
            pc += instruction.length;
        }
    }
}

// java drops the package of Object and String; among parameters, of every name that begins as they do.
static void append_type(Buffer *text, const char *name, bool whole_name_only)
{
    size_t length = strlen("java.lang.Object") + whole_name_only;
    if (strncmp(name, "java.lang.Object", length) == 0 || strncmp(name, "java.lang.String", length) == 0)
        name += strlen("java.lang.");
    buffer_append_text(text, name);
}

static void append_member(const Analysis *analysis, uint16_t index)
{
    MemberRef member = pool_member(analysis->file, index);
    append_type(analysis->text, describe_name(analysis->arena, member.class_name), true);
    buffer_format(analysis->text, ".%s", member.name->text);
    if (member.descriptor->text[0] != '(')
        return;
    buffer_append_byte(analysis->text, '(');
    const char *first = member.descriptor->text + 1;
    for (const char *type = first; *type != ')'; type = descriptor_skip(type)) {
        buffer_append_text(analysis->text, type == first ? "" : ", ");
        append_type(analysis->text, describe_type(analysis->arena, type), false);
    }
    buffer_append_byte(analysis->text, ')');
}

// Counts from 1; 0 if the slot holds no parameter.
static int parameter_number(const Method *method, int slot)
{
    int start = !(method->flags & ACC_STATIC);
    int number = 1;
    for (const char *type = method->descriptor->text + 1; *type != ')';
         type = descriptor_skip(type), number++) {
        if (slot >= start && slot < start + kind_slots(*type))
            return number;
        start += kind_slots(*type);
    }
    return 0;
}

static void append_local(const Analysis *analysis, const Instruction *load, const Stack *stack)
{
    Symbol name = code_local_variable(analysis->file, analysis->code, load->index, load->pc).name;
    bool untouched = load->index < TRACKED_LOCALS && !(stack->written >> load->index & 1);
    int number = parameter_number(analysis->method, load->index);
    if (name != NULL)
        buffer_append_text(analysis->text, name->text);
    else if (untouched && load->index == 0 && !(analysis->method->flags & ACC_STATIC))
        buffer_append_text(analysis->text, "this");
    else if (untouched && number != 0)
        buffer_format(analysis->text, "<parameter%d>", number);
    else
        buffer_format(analysis->text, "<local%d>", load->index);
}

// Appends the expression that gave the slot `below_top` at `pc`. False, with nothing added, if it is unknown.
static bool append_source(const Analysis *analysis, uint32_t pc, uint32_t below_top, int nesting)
{
    const Stack *stack = analysis->stacks[pc];
    if (nesting == MAX_NESTING || stack == NULL ||
        stack->sources[stack->depth - 1 - below_top] == UNKNOWN_SOURCE)
        return false;
    Instruction source = bytecode_decode(analysis->code->bytes, stack->sources[stack->depth - 1 - below_top]);
    Buffer *text = analysis->text;
    switch (source.general) {
    case BC_iload:
    case BC_aload:
        append_local(analysis, &source, stack);
        return true;
    case BC_aconst_null:
        buffer_append_text(text, "null");
        return true;
    case BC_iconst_m1 ... BC_iconst_5:
    case BC_bipush:
    case BC_sipush:
        buffer_format(text, "%d", source.immediate);
        return true;
    case BC_iaload:
    case BC_aaload:
        buffer_append_text(text, append_source(analysis, source.pc, 1, nesting + 1) ? "[" : "<array>[");
        buffer_append_text(text, append_source(analysis, source.pc, 0, nesting) ? "]" : "...]");
        return true;
    case BC_getfield:
        if (append_source(analysis, source.pc, 0, nesting + 1))
            buffer_append_byte(text, '.');
        buffer_append_text(text, pool_member(analysis->file, source.index).name->text);
        return true;
    case BC_getstatic:
    case BC_invokevirtual ... BC_invokeinterface:
        append_member(analysis, source.index);
        return true;
    default:
        return false;
    }
}

static bool append_action(const Analysis *analysis, const Instruction *instruction)
{
    static const char *const element_names[] = {"int",    "long",         "float", "double",
                                                "object", "byte/boolean", "char",  "short"};
    static const char *const plain_actions[BYTECODE_COUNT] = {[BC_arraylength] = "read the array length",
                                                              [BC_athrow] = "throw exception",
                                                              [BC_monitorenter] = "enter synchronized block",
                                                              [BC_monitorexit] = "exit synchronized block"};
    Buffer *text = analysis->text;
    Opcode opcode = instruction->opcode;
    if (plain_actions[opcode] != NULL) {
        buffer_format(text, "Cannot %s", plain_actions[opcode]);
    } else if (opcode >= BC_iaload && opcode <= BC_saload) {
        buffer_format(text, "Cannot load from %s array", element_names[opcode - BC_iaload]);
    } else if (opcode >= BC_iastore && opcode <= BC_sastore) {
        buffer_format(text, "Cannot store to %s array", element_names[opcode - BC_iastore]);
    } else if (opcode == BC_getfield || opcode == BC_putfield) {
        buffer_format(text, "Cannot %s field \"%s\"", opcode == BC_getfield ? "read" : "assign",
                      pool_member(analysis->file, instruction->index).name->text);
    } else if (opcode == BC_invokevirtual || opcode == BC_invokespecial || opcode == BC_invokeinterface) {
        // A constructor's receiver is never null: the program made this exception itself.
        if (pool_member(analysis->file, instruction->index).name->text[0] == '<')
            return false;
        buffer_append_text(text, "Cannot invoke \"");
        append_member(analysis, instruction->index);
        buffer_append_byte(text, '"');
    }
    return text->length > 0;
}

void null_message_append(Buffer *text, const Method *method, uint32_t bci)
{
    if (method->info == NULL || method->info->code == NULL)
        return;
    // An agent may have redefined the method since it threw.
    uint32_t start = 0;
    while (start < bci && start < method->info->code->length)
        start += bytecode_decode(method->info->code->bytes, start).length;
    if (start != bci || start == method->info->code->length)
        return;
    SCRATCH_ARENA(scratch);
    Analysis analysis = {&scratch, method, method->class->file, method->info->code, .text = text};
    Instruction failed = bytecode_decode(analysis.code->bytes, bci);
    if (!append_action(&analysis, &failed))
        return;
    analyse(&analysis, bci);
    // The reference is always the deepest of the instruction's operands.
    uint32_t below_top = count_slots(&analysis, &failed, false) - 1;
    Buffer cause = {0};
    analysis.text = &cause;
    if (append_source(&analysis, bci, below_top, 0)) {
        bool is_call = cause.bytes[cause.length - 1] == ')';
        buffer_format(text, " because %s\"%s\" is null", is_call ? "the return value of " : "", cause.bytes);
    }
    buffer_free(&cause);
}
