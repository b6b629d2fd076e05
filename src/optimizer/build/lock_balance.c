// Follows the number of monitors that a method holds through all its blocks.
#include "optimizer/build/lock_balance.h"

#include "classfile/flow.h"

#include <string.h>

typedef struct {
    const Flow *flow;
    bool *reached; // by FlowBlock.index
    int32_t *held; // likewise: how many monitors the method holds on entry to the block
    uint32_t *queue;
    uint32_t queued;
} Walk;

// False if another way there holds another number.
static bool arrive(Walk *walk, uint32_t pc, int32_t held)
{
    uint32_t index = walk->flow->block_at[pc]->index;
    if (!walk->reached[index]) {
        walk->reached[index] = true;
        walk->held[index] = held;
        walk->queue[walk->queued++] = index;
    }
    return walk->held[index] == held;
}

static bool arrive_by_exception(Walk *walk, const FlowBlock *block, int32_t held)
{
    for (uint32_t i = 0; i < walk->flow->code->handler_count; i++) {
        ExceptionHandler handler = code_handler(walk->flow->code, i);
        if (!flow_is_covered(block, handler))
            continue;
        if (!arrive(walk, handler.handler_pc, held))
            return false;
        if (handler.catch_type == 0)
            return true;
    }
    return held == 0;
}

// Some compilers leave such instructions outside the range of the handler that unlocks.
static bool cannot_throw(Opcode opcode)
{
    return opcode <= BC_sipush || bytecode_is_load(opcode) || bytecode_is_store(opcode) ||
           bytecode_is_shuffle(opcode) || bytecode_branches(opcode);
}

static bool walk_block(Walk *walk, const FlowBlock *block)
{
    int32_t held = walk->held[block->index], held_at_last_fault = -1;
    Instruction last;
    uint32_t pc = block->start;
    do {
        last = bytecode_decode(walk->flow->code->bytes, pc);
        if (!cannot_throw(last.opcode) && held != held_at_last_fault) {
            if (!arrive_by_exception(walk, block, held))
                return false;
            held_at_last_fault = held;
        }
        held += (last.opcode == BC_monitorenter) - (last.opcode == BC_monitorexit);
        if (held < 0 || (held != 0 && bytecode_is_return(last.opcode)))
            return false;
        pc += last.length;
    } while (pc < block->end);
    for (uint32_t i = 0; i < last.case_count; i++) {
        if (!arrive(walk, (uint32_t)switch_target(&last, i), held))
            return false;
    }
    return (!bytecode_branches(last.opcode) || arrive(walk, (uint32_t)last.target, held)) &&
           (!bytecode_falls_through(last.opcode) || arrive(walk, pc, held));
}

static bool walk_method(const Flow *flow)
{
    Walk walk = {flow, ARENA_NEW(flow->arena, bool, flow->block_count),
                 ARENA_NEW(flow->arena, int32_t, flow->block_count),
                 ARENA_NEW(flow->arena, uint32_t, flow->block_count), 0};
    arrive(&walk, 0, 0);
    for (uint32_t next = 0; next < walk.queued; next++) {
        if (!walk_block(&walk, flow->blocks[walk.queue[next]]))
            return false;
    }
    return true;
}

bool locks_are_balanced(const Method *method)
{
    const CodeAttribute *code = method->info->code;
    if (memchr(code->bytes, BC_monitorenter, code->length) == NULL &&
        memchr(code->bytes, BC_monitorexit, code->length) == NULL)
        return true;
    Arena scratch = {.scratch = true};
    bool balanced = walk_method(flow_analyze(&scratch, method->class->file, method->info));
    arena_release(&scratch);
    return balanced;
}
