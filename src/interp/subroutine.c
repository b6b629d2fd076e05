// Follows a frame from one copy of a subroutine to the next, in step with the flow analysis.
#include "interp/subroutine.h"

#include "interp/body.h"

const FlowBlock *subroutine_block(const Frame *frame, const Flow *flow)
{
    uint32_t start = frame_bci(frame);
    while (flow->block_at[start] == NULL)
        start--;
    return flow_target(flow, flow->blocks[frame->subroutine], start);
}

void subroutine_follow(Frame *frame)
{
    frame->subroutine = subroutine_block(frame, frame->method->body->flow)->leads_to->index;
}

// A handler that also covers the jsr belongs to the subroutine's caller.
void subroutine_enter_handler(Frame *frame, ExceptionHandler handler)
{
    const Flow *flow = frame->method->body->flow;
    const Subroutine *owner = flow->blocks[frame->subroutine]->subroutine;
    while (owner->caller != NULL && handler.start_pc <= owner->jsr_pc && owner->jsr_pc < handler.end_pc)
        owner = owner->caller;
    const FlowBlock *block = flow->block_at[handler.handler_pc];
    while (block->subroutine != owner)
        block = block->copy;
    frame->subroutine = block->index;
}
