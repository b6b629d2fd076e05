// Describes the unoptimised frames at the places where optimised code may have to rebuild them.
#include "optimizer/build/ssa.h"

// Within a block, unoptimised code reads a local that was pushed from the local itself, dead or not.
static bool is_on_stack(const Parser *parser, const Node *value, uint32_t depth)
{
    for (uint32_t i = 0; i < depth; i++) {
        if (parser->stack[i] == value)
            return true;
    }
    return false;
}

static FrameState *capture(const Activation *activation, Moment moment, uint32_t bci, LocalSet live)
{
    const Parser *parser = &activation->parser;
    const CodeDetail *detail = parser->method->code->detail;
    uint32_t local_count = parser->flow->local_count;
    uint32_t depth = moment == AT_FAULT ? 0 : parser->depth;
    uint32_t argument_slots = moment == BEFORE_CALL ? parser->depth_before - depth : 0;
    uint32_t pushed = moment == BEFORE_CALL || moment == IN_CALL ? depth : 0;
    FrameState *state = frame_state_new(parser->graph, moment, local_count + depth + argument_slots + 1);
    state->method = parser->method;
    state->bci = bci;
    for (uint32_t slot = 0; slot < local_count; slot++) {
        if (local_set_has(&live, slot) || is_on_stack(parser, activation->locals[slot], pushed))
            frame_state_add(state, activation->locals[slot], slot);
    }
    for (uint32_t i = 0; i < depth; i++)
        frame_state_add(state, parser->stack[i], local_count + i);
    for (uint32_t i = 0; i < argument_slots; i++)
        frame_state_add(state, parser->stack[depth + i], detail->outgoing_slot + i);
    frame_state_add(state, activation->lock, detail->lock_slot);
    return state;
}

static FrameState *capture_at_call(const Activation *activation, Moment moment)
{
    uint32_t bci = activation->parser.instruction.pc;
    return capture(activation, moment, bci, survey_live_at(activation->block, bci));
}

static FrameState *with_callers(FrameState *state, const Activation *activation)
{
    Activation *caller = activation->caller;
    if (caller != NULL) {
        if (caller->waiting == NULL)
            caller->waiting = with_callers(capture_at_call(caller, IN_CALL), caller);
        state->caller = caller->waiting;
    }
    return state;
}

FrameState *state_at_block(Activation *activation, const SurveyBlock *block, Moment moment)
{
    return with_callers(capture(activation, moment, block->flow->start, block->live_in), activation);
}

FrameState *state_before_call(Activation *activation)
{
    return with_callers(capture_at_call(activation, BEFORE_CALL), activation);
}

FrameState *state_for_exception(Activation *activation)
{
    while (activation != NULL && activation->lock == NULL && !activation->block->has_handler)
        activation = activation->caller;
    if (activation == NULL)
        return NULL;
    if (activation->catching == NULL) {
        FrameState *state = capture(activation, AT_FAULT, activation->parser.instruction.pc,
                                    activation->block->live_in_handlers);
        if (activation->block->has_handler)
            with_callers(state, activation);
        else
            state->caller = state_for_exception(activation->caller);
        activation->catching = state;
    }
    return activation->catching;
}
