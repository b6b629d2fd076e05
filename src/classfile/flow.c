// Finds basic blocks, and carries slot kinds through them until nothing changes.
#include "classfile/flow.h"

#include "classfile/descriptor.h"
#include "util/list.h"

#include <string.h>

enum { MANY_LOCALS = 256 };

// What each step costs of the budget, for each byte or handler.
#define WORK_LIMIT ((uint64_t)8 << 30)
enum { WORK_TO_MERGE = 8, WORK_TO_COPY = 32, WORK_FOR_HANDLER = 16 };

static FlowBlock *add_block(Flow *flow, FlowBlock *block)
{
    if (flow->block_count == flow->block_capacity)
        flow->blocks =
            list_grow_in(flow->arena, flow->blocks, flow->block_count, &flow->block_capacity, sizeof block);
    block->index = flow->block_count;
    flow->blocks[flow->block_count++] = block;
    return block;
}

static FlowBlock *start_block(Flow *flow, uint32_t pc)
{
    if (flow->block_at[pc] == NULL) {
        flow->block_at[pc] = ARENA_NEW(flow->arena, FlowBlock, 1);
        flow->block_capacity++;
    }
    return flow->block_at[pc];
}

static void note_branch(Flow *flow, uint32_t pc, uint32_t target)
{
    start_block(flow, target)->is_loop_target |= target <= pc;
}

// Marks the slots that an instruction names, for number_locals.
static void note_local(Flow *flow, const Instruction *instruction)
{
    OperandFormat format = bytecode_info[instruction->opcode].operands;
    if (format >= OPERANDS_LOCAL && format <= OPERANDS_INCREMENT) {
        flow->local_numbers[instruction->index] = 1;
        flow->local_numbers[instruction->index + 1] = 1;
    }
}

static void find_blocks(Flow *flow)
{
    const CodeAttribute *code = flow->code;
    start_block(flow, 0);
    for (uint32_t pc = 0; pc < code->length;) {
        Instruction instruction = bytecode_decode(code->bytes, pc);
        bool branches = bytecode_branches(instruction.opcode);
        if (branches) {
            note_branch(flow, pc, instruction.target);
            for (uint32_t i = 0; i < instruction.case_count; i++)
                note_branch(flow, pc, switch_target(&instruction, i));
        }
        if (flow->local_numbers != NULL)
            note_local(flow, &instruction);
        pc += instruction.length;
        if (branches || !bytecode_falls_through(instruction.opcode))
            start_block(flow, pc);
    }
    for (size_t i = 0; i < code->handler_count; i++) {
        ExceptionHandler handler = code_handler(code, i);
        start_block(flow, handler.start_pc);
        start_block(flow, handler.end_pc);
        start_block(flow, handler.handler_pc);
    }
    Subroutine *body = ARENA_NEW(flow->arena, Subroutine, 1);
    start_block(flow, code->length);
    flow->blocks = ARENA_NEW(flow->arena, FlowBlock *, flow->block_capacity);
    for (uint32_t pc = 0, end = 1; pc < code->length; pc = end++) {
        while (flow->block_at[end] == NULL)
            end++;
        FlowBlock *block = add_block(flow, flow->block_at[pc]);
        block->start = pc;
        block->end = end;
        block->subroutine = body;
    }
}

// Keeps the cost of a method with 65,535 locals near the size of its code.
static void number_locals(Flow *flow)
{
    flow->local_slots = ARENA_NEW(flow->arena, uint16_t, flow->code->max_locals);
    flow->local_count = 0;
    for (uint32_t slot = 0; slot < flow->code->max_locals; slot++) {
        if (slot < MANY_LOCALS || flow->local_numbers[slot] != 0) {
            flow->local_numbers[slot] = flow->local_count;
            flow->local_slots[flow->local_count++] = slot;
        }
    }
}

static FlowBlock *find_copy(const Flow *flow, uint32_t pc, const Subroutine *subroutine)
{
    FlowBlock *original = flow->block_at[pc];
    return subroutine->caller == NULL ? original : table_get(&subroutine->copies, original);
}

FlowBlock *flow_target(const Flow *flow, const FlowBlock *from, uint32_t pc)
{
    return find_copy(flow, pc, from->subroutine);
}

static FlowBlock *block_in(Flow *flow, uint32_t pc, Subroutine *subroutine)
{
    FlowBlock *block = find_copy(flow, pc, subroutine);
    if (block != NULL)
        return block;
    FlowBlock *original = flow->block_at[pc];
    block = ARENA_NEW(flow->arena, FlowBlock, 1);
    *block = (FlowBlock){.start = pc, .end = original->end, .subroutine = subroutine, .copy = original->copy};
    block->is_loop_target = original->is_loop_target;
    original->copy = add_block(flow, block);
    table_put(&subroutine->copies, flow->arena, original, block);
    flow->too_complex |= flow->block_count > MAX_SUBROUTINE_BLOCKS;
    return block;
}

static char *copy_kinds(Flow *flow, const char *kinds, size_t count)
{
    flow->work += WORK_TO_COPY * count;
    return arena_copy(flow->arena, kinds, count);
}

// Whether the block's kinds changed.
static bool merge_kinds(Flow *flow, FlowBlock *block, const char *kinds, size_t count)
{
    flow->work += count;
    if (memcmp(block->kinds, kinds, count) == 0)
        return false;
    flow->work += WORK_TO_MERGE * count;
    bool changed = false;
    for (size_t i = 0; i < count; i++) {
        if (block->kinds[i] == kinds[i] || block->kinds[i] == KIND_NONE)
            continue;
        if (block->own_kinds == NULL)
            block->kinds = block->own_kinds = copy_kinds(flow, block->kinds, count);
        block->own_kinds[i] = KIND_NONE;
        changed = true;
    }
    return changed;
}

// Merges `kinds` into those of `block`. Neighbours share one array of kinds until either changes; `shared` is
// a copy of `kinds` that is fit for that, made when first needed.
static void reach(Flow *flow, FlowBlock *block, const char *kinds, uint32_t depth, const char **shared)
{
    size_t count = flow->local_count + depth;
    flow->too_complex |= flow->work > WORK_LIMIT;
    if (flow->too_complex)
        return;
    if (block->kinds == NULL) {
        if (*shared == NULL)
            *shared = copy_kinds(flow, kinds, count + 1);
        block->kinds = *shared;
        block->depth = depth;
    } else if (!merge_kinds(flow, block, kinds, count)) {
        return;
    }
    if (!block->queued) {
        block->queued = true;
        block->next_to_visit = flow->to_visit;
        flow->to_visit = block;
    }
}

static void reach_handlers(Flow *flow, const FlowBlock *block, const FlowState *state)
{
    char bottom = state->kinds[flow->local_count];
    const char *shared = NULL;
    state->kinds[flow->local_count] = 'A';
    flow->work += (uint64_t)WORK_FOR_HANDLER * flow->code->handler_count;
    flow->too_complex |= flow->work > WORK_LIMIT;
    for (size_t i = 0; i < flow->code->handler_count && !flow->too_complex; i++) {
        ExceptionHandler handler = code_handler(flow->code, i);
        if (!flow_is_covered(block, handler))
            continue;
        // A handler that also covers the jsr belongs to the caller, and cannot return from the subroutine.
        Subroutine *owner = block->subroutine;
        while (owner->caller != NULL && handler.start_pc <= owner->jsr_pc && owner->jsr_pc < handler.end_pc)
            owner = owner->caller;
        reach(flow, block_in(flow, handler.handler_pc, owner), state->kinds, 1, &shared);
    }
    state->kinds[flow->local_count] = bottom;
}

static inline void push_kind(char *stack, FlowState *state, char kind)
{
    stack[state->depth++] = kind;
    if (kind == 'J' || kind == 'D')
        stack[state->depth++] = KIND_NONE;
}

static void store_kind(const Flow *flow, FlowState *state, uint32_t slot, int size)
{
    uint32_t local = flow_local(flow, slot);
    state->depth -= size;
    state->kinds[local + size - 1] = KIND_NONE;
    state->kinds[local] = state->kinds[flow->local_count + state->depth];
    if (local > 0 && kind_slots(state->kinds[local - 1]) == 2)
        state->kinds[local - 1] = KIND_NONE;
}

static void shuffle_kinds(char *stack, FlowState *state, Opcode opcode)
{
    char popped[4];
    state->depth -= opcode_forms[opcode].popped_slots;
    for (int i = 0; i < opcode_forms[opcode].popped_slots; i++)
        popped[i] = stack[state->depth + i];
    for (const char *push = bytecode_info[opcode].pushes; *push != '\0'; push++)
        stack[state->depth++] = popped[*push - 'a'];
}

static inline __attribute__((always_inline)) void step(const Flow *flow, FlowState *state,
                                                       const Instruction *instruction)
{
    Opcode opcode = instruction->general;
    char *stack = state->kinds + flow->local_count;
    char pushed = opcode_forms[opcode].pushed;
    if (opcode >= BC_getstatic && opcode <= BC_invokedynamic) {
        StackEffect effect = pool_stack_effect(flow->file, instruction->index);
        state->depth -= opcode == BC_getstatic || opcode == BC_getfield ? 0 : effect.slots;
        pushed = (char)(pushed == '*' && effect.kind != 'V' ? effect.kind : KIND_NONE);
    } else if (bytecode_is_store(opcode)) {
        store_kind(flow, state, instruction->index, opcode_forms[opcode].popped_slots);
        return;
    } else if (bytecode_is_shuffle(opcode)) {
        shuffle_kinds(stack, state, opcode);
        return;
    } else if (opcode == BC_ldc) {
        pushed = pool_loadable_kind(flow->file, instruction->index);
    } else if (opcode == BC_multianewarray) {
        state->depth -= instruction->immediate;
    } else if (opcode == BC_jsr) {
        return;
    }
    state->depth -= opcode_forms[opcode].popped_slots;
    if (pushed != KIND_NONE)
        push_kind(stack, state, pushed);
}

void flow_step(const Flow *flow, FlowState *state, const Instruction *instruction)
{
    step(flow, state, instruction);
}

static FlowBlock *enter_subroutine(Flow *flow, const FlowBlock *block, const Instruction *jsr)
{
    // Subroutines are not recursive, so one that is called again was left without a ret.
    Subroutine *caller = block->subroutine;
    for (const Subroutine *active = caller; active->caller != NULL; active = active->caller) {
        if (active->entry_pc == (uint32_t)jsr->target)
            caller = active->caller;
    }
    Subroutine *called = table_get(&caller->callees, flow->code->bytes + jsr->pc);
    if (called == NULL) {
        called = ARENA_NEW(flow->arena, Subroutine, 1);
        *called = (Subroutine){.caller = caller,
                               .jsr_pc = jsr->pc,
                               .entry_pc = jsr->target,
                               .return_pc = jsr->pc + jsr->length,
                               .number = flow->subroutine_count++,
                               .level = (char)(caller->level + 1)};
        table_put(&caller->callees, flow->arena, flow->code->bytes + jsr->pc, called);
        flow->too_complex |= called->level > MAX_SUBROUTINE_NESTING;
    }
    return block_in(flow, jsr->target, called);
}

static FlowBlock *leave_subroutine(Flow *flow, const FlowBlock *block, char level)
{
    const Subroutine *left = block->subroutine;
    while (left->caller != NULL && left->level != level)
        left = left->caller;
    if (left->caller == NULL || left->return_pc >= flow->code->length) {
        flow->too_complex = true;
        return NULL;
    }
    return block_in(flow, left->return_pc, left->caller);
}

static void visit(Flow *flow, FlowBlock *block, FlowState *state)
{
    state->depth = block->depth;
    memcpy(state->kinds, block->kinds, flow->local_count + block->depth);
    bool has_handlers = flow->code->handler_count > 0;
    if (has_handlers)
        reach_handlers(flow, block, state);
    Instruction last;
    uint32_t pc = block->start;
    do {
        last = bytecode_decode(flow->code->bytes, pc);
        const char *stored = has_handlers && bytecode_is_store(last.opcode)
                                 ? &state->kinds[flow_local(flow, last.index)]
                                 : NULL;
        char overwritten = (char)(stored != NULL ? *stored : KIND_NONE);
        step(flow, state, &last);
        pc += last.length;
        if (stored != NULL && *stored != overwritten && pc < block->end)
            reach_handlers(flow, block, state);
    } while (pc < block->end);

    const char *shared = NULL;
    if (last.general == BC_jsr) {
        block->leads_to = enter_subroutine(flow, block, &last);
        state->kinds[flow->local_count + state->depth++] = block->leads_to->subroutine->level;
    } else if (last.opcode == BC_ret) {
        block->leads_to = leave_subroutine(flow, block, state->kinds[flow_local(flow, last.index)]);
    }
    if (block->own_kinds == NULL && state->depth == block->depth &&
        memcmp(state->kinds, block->kinds, flow->local_count + block->depth) == 0)
        shared = block->kinds;
    if (block->leads_to != NULL) {
        reach(flow, block->leads_to, state->kinds, state->depth, &shared);
    } else if (bytecode_branches(last.opcode)) {
        for (uint32_t i = 0; i <= last.case_count; i++) {
            uint32_t target = i == last.case_count ? last.target : switch_target(&last, i);
            reach(flow, block_in(flow, target, block->subroutine), state->kinds, state->depth, &shared);
        }
    }
    if (bytecode_falls_through(last.opcode))
        reach(flow, block_in(flow, block->end, block->subroutine), state->kinds, state->depth, &shared);
}

static FlowState new_state(const Flow *flow, Arena *arena)
{
    return (FlowState){ARENA_NEW(arena, char, flow->local_count + flow->code->max_stack + 2), 0};
}

static void put_arguments(FlowState *state, const MethodInfo *method, char (*kind_of)(const char *type))
{
    // The locals are filled as if they were a stack. The real one starts empty.
    state->depth = 0;
    if (!(method->flags & ACC_STATIC))
        push_kind(state->kinds, state, 'A');
    for (const char *type = method->descriptor->text + 1; *type != ')'; type = descriptor_skip(type))
        push_kind(state->kinds, state, kind_of(type));
    state->depth = 0;
}

Flow *flow_analyze(Arena *arena, const ClassFile *file, const MethodInfo *method)
{
    const CodeAttribute *code = method->code;
    Flow *flow = ARENA_NEW(arena, Flow, 1);
    *flow = (Flow){.arena = arena, .file = file, .code = code, .local_count = code->max_locals};
    flow->subroutine_count = 1;
    flow->block_at = ARENA_NEW(arena, FlowBlock *, code->length + 1);
    if (code->max_locals > MANY_LOCALS)
        flow->local_numbers = ARENA_NEW(arena, uint16_t, code->max_locals + 1);
    find_blocks(flow);
    if (code->max_locals > MANY_LOCALS)
        number_locals(flow);

    FlowState state = new_state(flow, arena);
    put_arguments(&state, method, descriptor_kind);
    reach(flow, flow->blocks[0], state.kinds, 0, &flow->entry_kinds);
    while (flow->to_visit != NULL && !flow->too_complex) {
        FlowBlock *block = flow->to_visit;
        flow->to_visit = block->next_to_visit;
        block->queued = false;
        visit(flow, block, &state);
    }
    return flow->too_complex ? NULL : flow;
}

uint32_t flow_kinds_at(const Flow *flow, uint32_t pc, char *kinds)
{
    const CodeAttribute *code = flow->code;
    uint32_t start = pc;
    while (flow->block_at[start] == NULL)
        start--;
    Arena scratch = {.scratch = true};
    FlowState state = new_state(flow, &scratch);
    memset(kinds, KIND_NONE, (size_t)code->max_locals + code->max_stack);
    bool first = true;
    for (const FlowBlock *block = flow->block_at[start]; block != NULL; block = block->copy) {
        if (block->kinds == NULL)
            continue;
        state.depth = block->depth;
        memcpy(state.kinds, block->kinds, flow->local_count + block->depth);
        for (uint32_t at = start; at < pc;) {
            Instruction instruction = bytecode_decode(code->bytes, at);
            flow_step(flow, &state, &instruction);
            at += instruction.length;
        }
        for (uint32_t i = 0; i < flow->local_count + state.depth; i++) {
            char *kind = kinds + (i < flow->local_count ? flow_local_slot(flow, i)
                                                        : code->max_locals + i - flow->local_count);
            if (first)
                *kind = state.kinds[i];
            else if (*kind != state.kinds[i] && !kind_is_return_address(*kind))
                *kind = KIND_NONE;
        }
        first = false;
    }
    arena_release(&scratch);
    return state.depth;
}

char flow_exact_kind(const char *type)
{
    return (char)(*type == 'Z' || *type == 'C' ? *type : descriptor_kind(type));
}

void flow_path_start(FlowState *path, const MethodInfo *method)
{
    put_arguments(path, method, flow_exact_kind);
}

void flow_path_step(FlowState *path, const ClassFile *file, const CodeAttribute *code,
                    const Instruction *instruction)
{
    // Stores and shuffles copy kinds as they are. It is left to see what an int that is pushed stands for.
    Opcode opcode = instruction->general;
    flow_step(&(Flow){.file = file, .local_count = code->max_locals}, path, instruction);
    char *stack = path->kinds + code->max_locals;
    if (opcode == BC_jsr) {
        stack[path->depth++] = 'R';
    } else if (opcode == BC_iload) {
        stack[path->depth - 1] = path->kinds[instruction->index];
    } else if (opcode == BC_caload || opcode == BC_i2c) {
        stack[path->depth - 1] = 'C';
    } else if (opcode == BC_iinc && path->kinds[instruction->index] == 'Z') {
        path->kinds[instruction->index] = 'I';
    } else if (opcode_forms[opcode].pushed == '*' && opcode != BC_ldc) {
        Symbol descriptor = pool_descriptor(file, instruction->index);
        char type = *(descriptor->text[0] == '(' ? descriptor_return_type(descriptor) : descriptor->text);
        if (type == 'Z' || type == 'C')
            stack[path->depth - 1] = type;
    }
}
