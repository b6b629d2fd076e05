// Orders a method's blocks, and finds its loops and its live locals.
#include "optimizer/build/survey.h"

#include <string.h>

static LocalSet new_set(const Survey *survey)
{
    return ARENA_NEW(survey->flow->arena, uint64_t, survey->set_words);
}

static void set_local(LocalSet set, uint32_t local, bool member)
{
    uint64_t bit = (uint64_t)1 << local % 64;
    set[local / 64] = member ? set[local / 64] | bit : set[local / 64] & ~bit;
}

// Returns whether `set` grew.
static bool add_locals(const Survey *survey, LocalSet set, const uint64_t *more)
{
    uint64_t added = 0;
    for (size_t i = 0; i < survey->set_words; i++) {
        added |= more[i] & ~set[i];
        set[i] |= more[i];
    }
    return added != 0;
}

static SurveyBlock *block_at(const Survey *survey, uint32_t pc)
{
    return &survey->blocks[survey->flow->block_at[pc]->index];
}

static void add_successor(const Survey *survey, SurveyBlock *block, uint32_t pc)
{
    SurveyBlock *successor = block_at(survey, pc);
    LIST_ADD_IN(survey->flow->arena, block->successors) = successor;
    successor->ways_in++;
}

static void read_block(const Survey *survey, SurveyBlock *block)
{
    Instruction last;
    uint32_t pc = block->flow->start;
    do {
        last = bytecode_decode(survey->flow->code->bytes, pc);
        bool stores = bytecode_is_store(last.opcode);
        if (stores || last.opcode == BC_iinc)
            set_local(block->written, flow_local(survey->flow, last.index), true);
        if (stores || last.opcode == BC_iinc || bytecode_is_load(last.opcode))
            LIST_ADD_IN(survey->flow->arena, block->uses) =
                (LocalUse){pc, flow_local(survey->flow, last.index), stores};
        pc += last.length;
    } while (pc < block->flow->end);
    block->throws = last.opcode == BC_athrow;
    for (uint32_t i = 0; i < survey->flow->code->handler_count; i++) {
        ExceptionHandler handler = code_handler(survey->flow->code, i);
        if (survey->method->body->counts[handler.handler_pc] > 0 && flow_is_covered(block->flow, handler))
            LIST_ADD_IN(survey->flow->arena, block->catchers) = block_at(survey, handler.handler_pc);
    }
    if (bytecode_branches(last.opcode)) {
        for (uint32_t i = 0; i < last.case_count; i++)
            add_successor(survey, block, switch_target(&last, i));
        add_successor(survey, block, last.target);
    }
    if (bytecode_falls_through(last.opcode))
        add_successor(survey, block, pc);
    // The interpreter counts only what a branch leads to.
    if (bytecode_falls_through(last.opcode) && !bytecode_branches(last.opcode))
        block_at(survey, pc)->count = block->count;
}

LocalSet survey_live_at(const Survey *survey, const SurveyBlock *block, uint32_t bci)
{
    LocalSet live = memcpy(survey->scratch, block->live_out, survey->set_words * sizeof *live);
    for (uint32_t i = block->uses.count; i-- > 0 && block->uses.items[i].pc >= bci;)
        set_local(live, block->uses.items[i].local, !block->uses.items[i].writes);
    add_locals(survey, live, block->live_in_handlers);
    return live;
}

static void find_live_locals(const Survey *survey)
{
    const CodeAttribute *code = survey->flow->code;
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t index = survey->flow->block_count; index-- > 0;) {
            SurveyBlock *block = &survey->blocks[index];
            for (uint32_t i = 0; i < block->successors.count; i++)
                add_locals(survey, block->live_out, block->successors.items[i]->live_in);
            for (uint32_t i = 0; i < code->handler_count; i++) {
                ExceptionHandler handler = code_handler(code, i);
                if (flow_is_covered(block->flow, handler)) {
                    block->has_handler = true;
                    add_locals(survey, block->live_in_handlers,
                               block_at(survey, handler.handler_pc)->live_in);
                }
            }
            LocalSet live = survey_live_at(survey, block, 0);
            changed |= add_locals(survey, block->live_in, live);
        }
    }
}

// Reverse postorder.
static void order_blocks(Survey *survey, SurveyBlock *entry)
{
    uint32_t room = survey->flow->block_count;
    struct Visit {
        SurveyBlock *block;
        uint32_t ways_taken; // of its successors, and then of its catchers
    } *visits = ARENA_NEW(survey->flow->arena, struct Visit, room);
    survey->order = ARENA_NEW(survey->flow->arena, SurveyBlock *, room) + room;
    uint32_t depth = 0;
    entry->included = true;
    visits[depth++] = (struct Visit){entry, 0};
    while (depth > 0) {
        struct Visit *visit = &visits[depth - 1];
        const SurveyBlock *block = visit->block;
        uint32_t way = visit->ways_taken++;
        if (way == block->successors.count + block->catchers.count) {
            *--survey->order = visits[--depth].block;
            survey->order_count++;
            continue;
        }
        SurveyBlock *next = way < block->successors.count
                                ? block->successors.items[way]
                                : block->catchers.items[way - block->successors.count];
        bool encloses_entry = next->flow->is_loop_target && next->flow->start < entry->flow->start;
        if (!next->included && next->count > 0 && !encloses_entry) {
            next->included = true;
            visits[depth++] = (struct Visit){next, 0};
        }
    }
    for (uint32_t i = 0; i < survey->order_count; i++)
        survey->order[i]->position = i;
}

// Backwards, so that a loop's inner loops are complete when it is reached.
static void find_loops(const Survey *survey)
{
    for (uint32_t position = survey->order_count; position-- > 0;) {
        SurveyBlock *block = survey->order[position];
        for (uint32_t i = 0; i < block->successors.count; i++) {
            SurveyBlock *head = block->successors.items[i];
            if (head->included && head->position <= position && !head->heads_loop) {
                head->heads_loop = true;
                head->loop_end = position;
            }
        }
        for (uint32_t inside = position + 1; inside <= block->loop_end; inside++) {
            add_locals(survey, block->written, survey->order[inside]->written);
            if (block->loop_end < survey->order[inside]->loop_end)
                block->loop_end = survey->order[inside]->loop_end;
        }
    }
}

// java compiles a running loop far later than we do, and until then an object stays reachable from a local
// that is never read again. Programs that watch a weak reference rely on that.
static void keep_references(const Survey *survey, const SurveyBlock *entry)
{
    LocalSet written = new_set(survey), kept = new_set(survey);
    for (uint32_t i = 0; i < survey->order_count; i++)
        add_locals(survey, written, survey->order[i]->written);
    for (uint32_t slot = 0; slot < survey->flow->local_count; slot++)
        set_local(kept, slot, entry->flow->kinds[slot] == 'A' && !local_set_has(written, slot));
    for (uint32_t i = 0; i < survey->flow->block_count; i++) {
        add_locals(survey, survey->blocks[i].live_in, kept);
        add_locals(survey, survey->blocks[i].live_in_handlers, kept);
    }
}

// A debugger shows a local for as long as it has a value, whether or not the method will read it again.
static void keep_all_locals(const Survey *survey)
{
    for (SurveyBlock *block = survey->blocks; block < survey->blocks + survey->flow->block_count; block++) {
        for (uint32_t i = 0; block->flow->kinds != NULL && i < survey->flow->local_count; i++) {
            set_local(block->live_in, i, block->flow->kinds[i] != KIND_NONE);
            set_local(block->live_in_handlers, i, true);
        }
    }
}

const Survey *survey_method(Arena *arena, Method *method, uint32_t entry_bci)
{
    const Flow *flow = flow_analyze(arena, method->class->file, method->info);
    Survey *survey = ARENA_NEW(arena, Survey, 1);
    *survey = (Survey){method, flow, .blocks = ARENA_NEW(arena, SurveyBlock, flow->block_count)};
    survey->set_words = flow->local_count / 64 + 1;
    survey->scratch = new_set(survey);
    for (uint32_t i = 0; i < flow->block_count; i++) {
        SurveyBlock *block = &survey->blocks[i];
        block->flow = flow->blocks[i];
        block->live_in = new_set(survey);
        block->live_out = new_set(survey);
        block->live_in_handlers = new_set(survey);
        block->written = new_set(survey);
        if (block->flow->kinds != NULL) {
            block->count +=
                method->body->counts[block->flow->start] + (i == 0 ? profile_call_count(method) : 0);
            read_block(survey, block);
        }
    }
    find_live_locals(survey);
    order_blocks(survey, block_at(survey, entry_bci));
    find_loops(survey);
    if (entry_bci != 0)
        keep_references(survey, block_at(survey, entry_bci));
    if (second_tier_needs.locals)
        keep_all_locals(survey);
    return survey;
}

uint32_t survey_edge_count(const SurveyBlock *block, const SurveyBlock *successor)
{
    uint32_t count = block->count;
    if (block->successors.count == 2 && successor->ways_in > 1) {
        const SurveyBlock *other = block->successors.items[block->successors.items[0] == successor];
        if (other->ways_in == 1)
            count = count > other->count ? count - other->count : 0;
    }
    return count < successor->count ? count : successor->count;
}

bool survey_keeps_receiver(const Survey *survey)
{
    for (uint32_t i = 0; i < survey->flow->block_count; i++) {
        if (local_set_has(survey->blocks[i].written, 0))
            return false;
    }
    return true;
}
