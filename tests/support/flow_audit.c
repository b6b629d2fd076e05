#include "support/flow_audit.h"

#include "classfile/descriptor.h"

#include <string.h>

static bool provides(const Flow *flow, const char *kinds, uint32_t depth, const FlowBlock *target)
{
    if (target == NULL || target->kinds == NULL || target->depth != depth)
        return false;
    for (uint32_t i = 0; i < flow->local_count + depth; i++) {
        if (target->kinds[i] != KIND_NONE && target->kinds[i] != kinds[i])
            return false;
    }
    return true;
}

// As the unwinder finds it.
static const FlowBlock *handler_block(const Flow *flow, const FlowBlock *block, ExceptionHandler handler)
{
    FlowBlock from = *block;
    while (from.subroutine->caller != NULL && handler.start_pc <= from.subroutine->jsr_pc &&
           from.subroutine->jsr_pc < handler.end_pc)
        from.subroutine = from.subroutine->caller;
    return flow_target(flow, &from, handler.handler_pc);
}

static bool handlers_agree(const Flow *flow, const FlowBlock *block, const FlowState *state, uint32_t pc)
{
    char *bottom = &state->kinds[flow->local_count];
    char saved = *bottom;
    *bottom = 'A';
    bool agree = true;
    for (size_t i = 0; agree && i < flow->code->handler_count; i++) {
        ExceptionHandler handler = code_handler(flow->code, i);
        if (handler.start_pc <= pc && pc < handler.end_pc)
            agree = provides(flow, state->kinds, 1, handler_block(flow, block, handler));
    }
    *bottom = saved;
    return agree;
}

// The kinds that the instruction pops, bottom first. `room` holds a descriptor's worth.
static const char *popped_kinds(const Flow *flow, const Instruction *instruction, char *room)
{
    const char *pops = bytecode_info[instruction->opcode].pops;
    if (strchr(pops, '*') == NULL)
        return pops;
    char *end = mempcpy(room, pops, strlen(pops) - 1);
    Symbol descriptor = pool_descriptor(flow->file, instruction->index);
    if (instruction->opcode == BC_multianewarray) {
        end = (char *)memset(end, 'I', instruction->immediate) + instruction->immediate;
    } else if (descriptor->text[0] != '(') {
        *end++ = descriptor_kind(descriptor->text);
    } else {
        for (const char *type = descriptor->text + 1; *type != ')'; type = descriptor_skip(type))
            *end++ = descriptor_kind(type);
    }
    *end = '\0';
    return room;
}

static bool finds_its_inputs(const Flow *flow, const FlowState *state, const Instruction *instruction)
{
    static char room[UINT16_MAX + 2];
    Opcode opcode = instruction->opcode;
    if (bytecode_is_load(opcode) || opcode == BC_iinc || opcode == BC_ret) {
        char kind = state->kinds[flow_local(flow, instruction->index)];
        if (opcode == BC_ret)
            return kind_is_return_address(kind);
        return kind == (opcode == BC_iinc ? 'I' : bytecode_info[opcode].pushes[0]);
    }
    const char *pops = popped_kinds(flow, instruction, room);
    uint32_t depth = state->depth;
    for (size_t i = strlen(pops); i-- > 0;) {
        if (depth < (uint32_t)kind_slots(pops[i]))
            return false;
        depth -= kind_slots(pops[i]);
        char kind = state->kinds[flow->local_count + depth];
        if (kind != pops[i] && !bytecode_is_shuffle(opcode) &&
            !(instruction->general == BC_astore && kind_is_return_address(kind)))
            return false;
    }
    return true;
}

static bool successors_agree(const Flow *flow, const FlowBlock *block, FlowState *state,
                             const Instruction *last)
{
    if (last->general == BC_jsr)
        state->kinds[flow->local_count + state->depth++] = block->leads_to->subroutine->level;
    if (last->general == BC_jsr || last->opcode == BC_ret)
        return provides(flow, state->kinds, state->depth, block->leads_to);
    for (uint32_t i = 0; bytecode_branches(last->opcode) && i <= last->case_count; i++) {
        uint32_t pc = i < last->case_count ? switch_target(last, i) : last->target;
        const FlowBlock *target = flow_target(flow, block, pc);
        if (!provides(flow, state->kinds, state->depth, target) ||
            (pc <= last->pc && !target->is_loop_target))
            return false;
    }
    return !bytecode_falls_through(last->opcode) ||
           provides(flow, state->kinds, state->depth, flow_target(flow, block, block->end));
}

static const char *audit_block(const Flow *flow, const FlowBlock *block, FlowState *state)
{
    state->depth = block->depth;
    memcpy(state->kinds, block->kinds, flow->local_count + block->depth);
    for (uint32_t pc = block->start;;) {
        Instruction instruction = bytecode_decode(flow->code->bytes, pc);
        if (!handlers_agree(flow, block, state, pc))
            return arena_format(flow->arena, "a handler claims more than pc %u provides", pc);
        if (!finds_its_inputs(flow, state, &instruction))
            return arena_format(flow->arena, "pc %u does not find its inputs", pc);
        flow_step(flow, state, &instruction);
        if (state->depth > flow->code->max_stack)
            return arena_format(flow->arena, "pc %u overflows the stack", pc);
        pc += instruction.length;
        if (pc == block->end && successors_agree(flow, block, state, &instruction))
            return NULL;
        if (pc >= block->end || bytecode_branches(instruction.opcode) ||
            !bytecode_falls_through(instruction.opcode))
            return arena_format(flow->arena, "the ways on from pc %u are wrong", instruction.pc);
    }
}

const char *flow_audit(const Flow *flow)
{
    if (!provides(flow, flow->entry_kinds, 0, flow->blocks[0]))
        return "the first block claims more than the arguments provide";
    FlowState state = {ARENA_NEW(flow->arena, char, flow->local_count + flow->code->max_stack + 8), 0};
    const char *fault = NULL;
    for (uint32_t i = 0; fault == NULL && i < flow->block_count; i++) {
        if (flow->blocks[i]->kinds != NULL)
            fault = audit_block(flow, flow->blocks[i], &state);
    }
    return fault;
}
