// Walks frames, for stack traces and for the collector.
#include "runtime/frame.h"

const Site *code_site_at(const Code *code, const uint32_t *pc)
{
    uint32_t offset = pc - code->words;
    const Site *site = code->sites;
    for (uint32_t count = code->site_count; count > 1; count -= count / 2)
        site += site[count / 2].offset <= offset ? count / 2 : 0;
    return site;
}

// Moves to the next frame in memory, which may be where C called Java.
static bool step_to_caller(FrameWalk *walk)
{
    const uint32_t *pc = walk->thread->pc;
    Slot *frame = walk->thread->frame;
    bool in_call = false;
    if (walk->code != NULL) {
        pc = widen(frame_header(walk->frame)->return_pc);
        frame = frame_header(walk->frame)->caller;
        in_call = walk->code->tier != TIER_FROM_C;
    }
    if (frame == NULL)
        return false;
    walk->frame = frame;
    walk->code = code_at_entry(frame_header(frame)->entry);
    walk->site = in_call ? widen(pc[-CALL_SITE_FROM_END]) : code_site_at(walk->code, pc);
    return true;
}

bool frame_walk_next(FrameWalk *walk)
{
    if (walk->code != NULL && walk->code->tier == TIER_OPTIMIZED && walk->scope != 0) {
        const Scope *inlined = &walk->code->scopes[walk->scope];
        walk->scope = inlined->caller;
        walk->bci = inlined->caller_bci;
    } else {
        do {
            if (!step_to_caller(walk))
                return false;
        } while (walk->code->tier == TIER_FROM_C);
        walk->scope = walk->site->scope;
        walk->bci = walk->code->tier == TIER_STUB ? -1 : walk->site->bci;
    }
    walk->method = widen(walk->code->scopes[walk->scope].method);
    return true;
}

Method *frame_top_method(const Thread *thread)
{
    FrameWalk walk = frame_walk(thread);
    return frame_walk_next(&walk) ? walk.method : NULL;
}

void frame_visit_roots(const Thread *thread, void (*visit_ref)(Ref *cell, void *context),
                       void (*visit_class)(Class *class, void *context), void *context)
{
    // Once a call has begun, the arguments that the caller's site names belong to the callee.
    const Slot *callee = NULL;
    for (FrameWalk walk = frame_walk(thread); step_to_caller(&walk); callee = walk.frame) {
        if (walk.code->tier == TIER_FROM_C)
            continue;
        uint32_t inline_bits = walk.site->references >> 1;
        const uint32_t *bits = &inline_bits;
        uint32_t word_count = 1;
        if (!(walk.site->references & 1)) {
            bits = widen(walk.site->references);
            word_count = *bits++;
        }
        for (uint32_t word = 0; word < word_count; word++) {
            for (uint32_t rest = bits[word]; rest != 0; rest &= rest - 1) {
                Slot *slot = &walk.frame[32 * word + __builtin_ctz(rest)];
                if (callee == NULL || slot < callee)
                    visit_ref(&slot->ref, context);
            }
        }
        // What is inlined lives at least as long as what it is inlined into.
        if (visit_class != NULL)
            visit_class(((Method *)widen(walk.code->scopes[0].method))->class, context);
    }
}
