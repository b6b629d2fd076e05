// Orders a method's blocks, and finds its loops and its live locals.
#include "optimizer/build/survey.h"

#include "optimizer/graph.h"

static void set_local(LocalSet *set, uint32_t slot, bool member)
{
    uint64_t bit = (uint64_t)1 << slot % 64;
    set->words[slot / 64] = member ? set->words[slot / 64] | bit : set->words[slot / 64] & ~bit;
}

// Returns whether `set` grew.
static bool add_locals(LocalSet *set, const LocalSet *more)
{
    uint64_t added = 0;
    for (size_t i = 0; i < COUNT_OF(set->words); i++) {
        added |= more->words[i] & ~set->words[i];
        set->words[i] |= more->words[i];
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
    ARRAY_ADD(survey->flow->arena, block->successors, block->successor_count) = successor;
    successor->predecessor_count++;
}

static void read_block(const Survey *survey, SurveyBlock *block)
{
    Instruction last;
    uint32_t pc = block->flow->start;
    do {
        last = bytecode_decode(survey->flow->code->bytes, pc);
        bool stores = bytecode_is_store(last.opcode);
        if (stores || last.opcode == BC_iinc)
            set_local(&block->written, last.index, true);
        if (stores || last.opcode == BC_iinc || bytecode_is_load(last.opcode))
            ARRAY_ADD(survey->flow->arena, block->uses, block->use_count) =
                (LocalUse){pc, last.index, stores};
        pc += last.length;
    } while (pc < block->flow->end);
    block->throws = last.opcode == BC_athrow;
    if (bytecode_branches(last.opcode)) {
        for (uint32_t i = 0; i < last.case_count; i++)
            add_successor(survey, block, switch_target(&last, i));
        add_successor(survey, block, last.target);
    }
    if (bytecode_falls_through(last.opcode))
        add_successor(survey, block, pc);
}

LocalSet survey_live_at(const SurveyBlock *block, uint32_t bci)
{
    LocalSet live = block->live_out;
    for (uint32_t i = block->use_count; i-- > 0 && block->uses[i].pc >= bci;)
        set_local(&live, block->uses[i].slot, !block->uses[i].writes);
    add_locals(&live, &block->live_in_handlers);
    return live;
}

static void find_live_locals(const Survey *survey)
{
    const CodeAttribute *code = survey->flow->code;
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t index = survey->flow->block_count; index-- > 0;) {
            SurveyBlock *block = &survey->blocks[index];
            for (uint32_t i = 0; i < block->successor_count; i++)
                add_locals(&block->live_out, &block->successors[i]->live_in);
            for (uint32_t i = 0; i < code->handler_count; i++) {
                ExceptionHandler handler = code_handler(code, i);
                if (flow_is_covered(block->flow, handler)) {
                    block->has_handler = true;
                    add_locals(&block->live_in_handlers, &block_at(survey, handler.handler_pc)->live_in);
                }
            }
            LocalSet live = survey_live_at(block, 0);
            changed |= add_locals(&block->live_in, &live);
        }
    }
}

// Reverse postorder.
static void order_blocks(Survey *survey, SurveyBlock *entry)
{
    uint32_t room = survey->flow->block_count;
    struct Visit {
        SurveyBlock *block;
        uint32_t successors_left;
    } *visits = ARENA_NEW(survey->flow->arena, struct Visit, room);
    survey->order = ARENA_NEW(survey->flow->arena, SurveyBlock *, room) + room;
    uint32_t depth = 0;
    entry->included = true;
    visits[depth++] = (struct Visit){entry, entry->successor_count};
    while (depth > 0) {
        struct Visit *visit = &visits[depth - 1];
        if (visit->successors_left == 0) {
            *--survey->order = visits[--depth].block;
            survey->order_count++;
            continue;
        }
        SurveyBlock *next =
            visit->block->successors[visit->block->successor_count - visit->successors_left--];
        bool encloses_entry = next->flow->is_loop_target && next->flow->start < entry->flow->start;
        if (!next->included && next->count > 0 && !encloses_entry) {
            next->included = true;
            visits[depth++] = (struct Visit){next, next->successor_count};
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
        for (uint32_t i = 0; i < block->successor_count; i++) {
            SurveyBlock *head = block->successors[i];
            if (head->included && head->position <= position && !head->heads_loop) {
                head->heads_loop = true;
                head->loop_end = position;
            }
        }
        for (uint32_t inside = position + 1; inside <= block->loop_end; inside++) {
            add_locals(&block->written, &survey->order[inside]->written);
            if (block->loop_end < survey->order[inside]->loop_end)
                block->loop_end = survey->order[inside]->loop_end;
        }
    }
}

// java compiles a running loop far later than we do, and until then an object stays reachable from a local
// that is never read again. Programs that watch a weak reference rely on that.
static void keep_references(const Survey *survey, const SurveyBlock *entry)
{
    LocalSet written = {0}, kept = {0};
    for (uint32_t i = 0; i < survey->order_count; i++)
        add_locals(&written, &survey->order[i]->written);
    for (uint32_t slot = 0; slot < survey->flow->local_count; slot++)
        set_local(&kept, slot, entry->flow->kinds[slot] == 'A' && !local_set_has(&written, slot));
    for (uint32_t i = 0; i < survey->flow->block_count; i++) {
        add_locals(&survey->blocks[i].live_in, &kept);
        add_locals(&survey->blocks[i].live_in_handlers, &kept);
    }
}

const Survey *survey_method(Arena *arena, Method *method, uint32_t entry_bci)
{
    const Flow *flow = flow_analyze(arena, method->class->file, method->info);
    Survey *survey = ARENA_NEW(arena, Survey, 1);
    *survey = (Survey){method, flow, .blocks = ARENA_NEW(arena, SurveyBlock, flow->block_count)};
    for (uint32_t i = 0; i < flow->block_count; i++) {
        SurveyBlock *block = &survey->blocks[i];
        block->flow = flow->blocks[i];
        if (block->flow->kinds != NULL) {
            block->count = code_block_count(method->code, i);
            read_block(survey, block);
        }
    }
    find_live_locals(survey);
    order_blocks(survey, block_at(survey, entry_bci));
    find_loops(survey);
    if (entry_bci != 0)
        keep_references(survey, block_at(survey, entry_bci));
    return survey;
}

uint32_t survey_edge_count(const SurveyBlock *block, const SurveyBlock *successor)
{
    uint32_t count = block->count;
    if (block->successor_count == 2 && successor->predecessor_count > 1) {
        const SurveyBlock *other = block->successors[block->successors[0] == successor];
        if (other->predecessor_count == 1)
            count = count > other->count ? count - other->count : 0;
    }
    return count < successor->count ? count : successor->count;
}

bool survey_keeps_receiver(const Survey *survey)
{
    for (uint32_t i = 0; i < survey->flow->block_count; i++) {
        if (local_set_has(&survey->blocks[i].written, 0))
            return false;
    }
    return true;
}
