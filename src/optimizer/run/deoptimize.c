// Saves frame states, and rebuilds frames from them.
#include "optimizer/run/deoptimize.h"

#include "optimizer/code_detail.h"
#include "optimizer/hot.h"
#include "optimizer/run/execute.h"
#include "optimizer/run/handler_helpers.h"

#include <string.h>

FrameState *frame_state_new(Graph *graph, Moment moment, uint32_t room)
{
    FrameState *state = ARENA_NEW(graph->arena, FrameState, 1);
    state->moment = moment;
    state->values = ARENA_NEW(graph->arena, Node *, room);
    state->slots = ARENA_NEW(graph->arena, uint32_t, room);
    return state;
}

void frame_state_add(FrameState *state, Node *value, uint32_t slot)
{
    if (value != NULL) {
        state->values[state->value_count] = value;
        state->slots[state->value_count++] = slot;
    }
}

bool frame_state_resumes(const FrameState *state)
{
    while (state->moment == DISSOLVED)
        state = state->caller;
    return state->moment <= BEFORE_CALL;
}

const SavedFrame *frame_state_save(Graph *graph, FrameState *state)
{
    if (state == NULL || state->saved != NULL)
        return state == NULL ? NULL : state->saved;
    ClassLoader *loader = graph->method->class->loader;
    SavedFrame *saved =
        arena_allocate(&loader->arena, sizeof *saved + state->value_count * sizeof(SavedValue));
    *saved = (SavedFrame){frame_state_save(graph, state->caller),
                          {state->method},
                          state->bci,
                          state->moment,
                          .resumes = frame_state_resumes(state),
                          .value_count = state->value_count};
    if (state->moment == DISSOLVED)
        saved->class = state->values[0]->type;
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

// Each object has a slot past the end of the frame's copy.
static void make_objects(Thread *thread, const SavedFrame *first, Slot *old_values)
{
    for (const SavedFrame *state = first; state->moment == DISSOLVED; state = state->caller) {
        Object *object = heap_try_allocate(&thread->buffer, state->class->shape.size);
        if (object == NULL)
            object = heap_allocate_old(state->class->shape.size);
        object->shape = narrow(state->class);
        old_values[state->values[0].from.j].ref = ref_at(object);
    }
    for (const SavedFrame *state = first; state->moment == DISSOLVED; state = state->caller) {
        for (uint32_t i = 1; i < state->value_count; i++)
            write_volatile(saved_value(&state->values[0], old_values).ref, state->values[i].to,
                           saved_value(&state->values[i], old_values).j);
    }
}

void deoptimize_frames(Thread *thread, const SavedFrame *first, const SavedFrame *state)
{
    uint32_t slot_count = code_at_entry(frame_header(thread->frame)->entry)->frame_slots;
    Slot old_values[slot_count + MOST_DISSOLVED_OBJECTS];
    memcpy(old_values, thread->frame, slot_count * sizeof(Slot));
    make_objects(thread, first, old_values);
    thread->frame = rebuild(state, thread->frame, old_values);
}

uint32_t *deoptimize_and_resume(Thread *thread, const SavedFrame *state)
{
    const SavedFrame *top = saved_top_frame(state);
    hot_note_exit(code_at_entry(frame_header(thread->frame)->entry), top, ++((SavedFrame *)top)->exit_count);
    deoptimize_frames(thread, state, top);
    Code *code = top->method->code;
    if (top->moment == BEFORE_CALL) {
        const CallStart *call = code_call_at(code, top->bci);
        return code->words + call->offset - (call->profiled ? PROFILE_WORDS : 0);
    }
    uint32_t *block = code->words + code_block_at(code, top->bci, 0)->offset;
    bool may_come_straight_back = top->moment == AT_LOOP && *block == plain_handler(OP_count_hot, FROM_SLOT);
    return block + (may_come_straight_back ? COUNT_HOT_WORDS : 0);
}
