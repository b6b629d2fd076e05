// Describes the bytecode frames at the places where optimised code may have to rebuild them.
#include "classfile/descriptor.h"
#include "optimizer/build/ssa.h"

static FrameState *capture(const Activation *activation, Moment moment, uint32_t bci, LocalSet live)
{
    const Parser *parser = &activation->parser;
    uint32_t local_count = parser->flow->local_count;
    // An exception empties the operand stack, and a callee has taken its arguments off it.
    uint32_t depth = moment == AT_FAULT                               ? 0
                     : moment == AT_UNLINKED || moment == BEFORE_CALL ? parser->depth_before
                                                                      : parser->depth;
    uint32_t count = depth + 2; // with a lock and a result
    for (uint32_t i = 0; i < local_count; i++)
        count += local_set_has(live, i);
    FrameState *state = frame_state_new(parser->graph, moment, count);
    state->method = parser->method;
    state->bci = bci;
    state->depth = depth;
    for (uint32_t i = 0; i < local_count + depth; i++) {
        if (i >= local_count || local_set_has(live, i))
            frame_state_add(state, activation->locals[i], frame_slot_of_value(parser->flow, i));
    }
    frame_state_add(state, activation->lock, PLACE_OF_LOCK);
    return state;
}

static FrameState *capture_at_instruction(const Activation *activation, Moment moment)
{
    uint32_t bci = activation->parser.instruction.pc;
    return capture(activation, moment, bci, survey_live_at(activation->survey, activation->block, bci));
}

static FrameState *with_callers(FrameState *state, const Activation *activation)
{
    Activation *caller = activation->caller;
    if (caller != NULL) {
        if (caller->waiting == NULL)
            caller->waiting = with_callers(capture_at_instruction(caller, IN_CALL), caller);
        state->caller = caller->waiting;
    }
    return state;
}

FrameState *state_at_block(Activation *activation, const SurveyBlock *block, Moment moment)
{
    return with_callers(capture(activation, moment, block->flow->start, block->live_in), activation);
}

FrameState *state_before_instruction(Activation *activation, Moment moment)
{
    return with_callers(capture_at_instruction(activation, moment), activation);
}

FrameState *state_after_call(Activation *activation, Node *result)
{
    FrameState *state = with_callers(capture_at_instruction(activation, INVALIDATED), activation);
    state->bci += activation->parser.instruction.length;
    frame_state_add(state, result, activation->parser.flow->code->max_locals + state->depth);
    state->depth += result != NULL ? kind_slots(result->kind) : 0;
    return state;
}

FrameState *state_for_exception(Activation *activation)
{
    // A debugger may look at any frame, whether or not an exception would stop there.
    if (second_tier_needs.locals && activation != NULL) {
        Moment moment = bytecode_is_invoke(activation->parser.instruction.opcode) ? IN_CALL : AT_FAULT;
        if (activation->catching == NULL)
            activation->catching = with_callers(capture_at_instruction(activation, moment), activation);
        return activation->catching;
    }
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
