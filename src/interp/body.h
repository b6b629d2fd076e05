// What the interpreter keeps about a method from its first call on. A method that is never called costs
// nothing.
#pragma once

#include "classfile/flow.h"
#include "interp/link.h"

// What each call needs comes first, where it shares a line of the processor's cache.
struct MethodBody {
    const uint8_t *code;  // the Code attribute's own bytes, which nothing ever rewrites
    Link *links;          // its class's, by pool index
    uint32_t frame_slots; // max_locals + max_stack
    uint16_t max_locals;
    bool watched;     // the observer is told of each of its steps
    bool has_prelude; // something comes before its bytecode, or in its place: see call.h

    // For the second tier. Each call and each backward branch takes one from `patience`.
    int32_t patience;
    uint32_t call_count;
    uint32_t *counts; // NULL until the method is warm: see counts.h
    Narrow optimized; // not 0 once calls are to go to second_tier.call

    char result_type;        // the first letter of the descriptor's return type
    bool too_complex;        // for the flow analysis, so that it cannot run
    bool runs_native;        // `method->native` is its body, or an override
    Intrinsic *intrinsic;    // NULL unless it is to be tried
    struct Profile *profile; // the second tier's own

    Table reference_maps; // by pc: see references.c
    const Flow *flow;     // NULL unless it is worth keeping, as it always is for a method with subroutines
    uint8_t analysis_count;
};

// Gives the method its body, if it has none yet. Never throws or collects.
MethodBody *body_prepare(Thread *thread, Method *method);
// For agents, with the world stopped: asks again whether the method is watched, and what stands in for it.
void body_rebind(Thread *thread, Method *method);

// The patience of the top frame's method has run out, at its start or at the head of a loop. The second
// returns whether second_tier.enter_loop is to take the frame over.
void body_note_call(Method *method);
bool body_note_loop(Thread *thread);

// Where in a frame the value lies that is at `position` among the kinds of a FlowBlock.
static inline uint32_t frame_slot_of_value(const Flow *flow, uint32_t position)
{
    return position < flow->local_count ? flow_local_slot(flow, position)
                                        : flow->code->max_locals + position - flow->local_count;
}

static inline MethodBody *method_body(const Method *method)
{
    return __atomic_load_n(&method->body, __ATOMIC_ACQUIRE);
}
