// Saves frame states, and rebuilds frames from them.
#include "interp/deoptimize.h"

#include "interp/code_detail.h"
#include "interp/hot.h"

#include <string.h>

const SavedFrame *frame_state_save(Graph *graph, FrameState *state)
{
    if (state == NULL || state->saved != NULL)
        return state == NULL ? NULL : state->saved;
    ClassLoader *loader = graph->method->class->loader;
    SavedFrame *saved =
        arena_allocate(&loader->arena, sizeof *saved + state->value_count * sizeof(SavedValue));
    *saved = (SavedFrame){frame_state_save(graph, state->caller),
                          state->method,
                          state->bci,
                          state->moment,
                          .resumes = state->moment == AT_BLOCK || state->moment == BEFORE_CALL,
                          .value_count = state->value_count};
    for (uint32_t i = 0; i < state->value_count; i++) {
        const Node *value = state->values[i];
        bool is_constant = node_is_constant(value);
        saved->values[i] = (SavedValue){state->slots[i], is_constant,
                                        is_constant ? value->constant : (Slot){.j = value->slot}};
        if (is_constant && value->kind == 'A' && value->constant.ref != 0)
            root_set_add(&loader->roots, &saved->values[i].from.ref);
    }
    return state->saved = saved;
}

static Slot saved_value(const SavedValue *value, const Slot *optimized_frame)
{
    return value->is_constant ? value->from : optimized_frame[value->from.j];
}

Ref saved_frame_lock(const SavedFrame *state, const Slot *optimized_frame)
{
    const SavedValue *value = state->values;
    while (value->to != state->method->code->detail->lock_slot)
        value++;
    return saved_value(value, optimized_frame).ref;
}

// Builds the frame of `state` above those of its callers, and returns it.
static Slot *rebuild(const SavedFrame *state, Slot *outermost, const Slot *old_values)
{
    const Code *code = state->method->code;
    Slot *frame = outermost;
    if (state->caller != NULL) {
        const Code *caller_code = state->caller->method->code;
        Slot *caller = rebuild(state->caller, outermost, old_values);
        frame = caller + caller_code->detail->outgoing_slot;
        frame_header(frame)->caller = caller;
        frame_header(frame)->return_pc =
            narrow(caller_code->words + code_call_at(caller_code, state->caller->bci)->offset + CALL_WORDS);
    }
    frame_header(frame)->entry = narrow(code->words);
    // A local that is dead was not saved, but the collector may still look at it.
    memset(frame, 0, code->detail->lock_slot * sizeof(Slot));
    for (uint32_t i = 0; i < state->value_count; i++)
        frame[state->values[i].to] = saved_value(&state->values[i], old_values);
    return frame;
}

void deoptimize_frames(Thread *thread, const SavedFrame *state)
{
    Slot old_values[code_at_entry(frame_header(thread->frame)->entry)->frame_slots];
    memcpy(old_values, thread->frame, sizeof old_values);
    thread->frame = rebuild(state, thread->frame, old_values);
}

uint32_t *deoptimize_and_resume(Thread *thread, const SavedFrame *state)
{
    hot_note_exit(code_at_entry(frame_header(thread->frame)->entry), ++((SavedFrame *)state)->exit_count);
    deoptimize_frames(thread, state);
    Code *code = state->method->code;
    if (state->moment == AT_BLOCK)
        return code->words + code_block_at(code, state->bci, 0)->offset;
    const CallStart *call = code_call_at(code, state->bci);
    return code->words + call->offset - (call->profiled ? PROFILE_WORDS : 0);
}
