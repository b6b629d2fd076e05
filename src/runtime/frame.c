// Walks a thread's frames, for stack traces and for questions about callers.
#include "runtime/frame.h"

#include "runtime/second_tier.h"

SecondTier second_tier;
struct SecondTierNeeds second_tier_needs;

Slot *frame_end(const Frame *frame)
{
    switch (frame->kind) {
    case FRAME_BYTECODE:
        return frame->locals + frame->method->info->code->max_locals + frame->method->info->code->max_stack;
    case FRAME_OPTIMIZED:
        return second_tier.frame_end(frame);
    default:
        return frame->locals + frame->method->argument_slots;
    }
}

bool frame_walk_next(FrameWalk *walk)
{
    if (walk->site != NULL && second_tier.walk(walk))
        return true;
    const Thread *thread = walk->thread;
    if (thread->frame == NULL)
        return false;
    const Frame *record = walk->record == NULL ? thread->frame + 1 : walk->record;
    do {
        if (record == thread->first_frame || record - 1 == thread->floor)
            return false;
    } while ((--record)->kind == FRAME_FROM_C);
    *walk = (FrameWalk){record->method, record->kind == FRAME_BYTECODE ? (int)frame_bci(record) : -1,
                        record->locals, record,
                        thread,         .site = NULL};
    return record->kind != FRAME_OPTIMIZED || second_tier.walk(walk);
}

Method *frame_top_method(const Thread *thread)
{
    FrameWalk walk = frame_walk(thread);
    return frame_walk_next(&walk) ? walk.method : NULL;
}
