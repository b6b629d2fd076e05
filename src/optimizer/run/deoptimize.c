// Saves frame states, and rebuilds bytecode frames from them.
#include "optimizer/run/deoptimize.h"

#include "interp/rules.h"
#include "optimizer/hot.h"
#include "optimizer/run/frames.h"

#include <assert.h>
#include <string.h>

FrameState *frame_state_new(Graph *graph, Moment moment, uint32_t room)
{
    FrameState *state = ARENA_NEW(graph->arena, FrameState, 1);
    state->moment = moment;
    state->values = ARENA_NEW(graph->arena, Node *, room);
    state->places = ARENA_NEW(graph->arena, uint32_t, room);
    return state;
}

void frame_state_add(FrameState *state, Node *value, uint32_t place)
{
    if (value != NULL) {
        state->values[state->value_count] = value;
        state->places[state->value_count++] = place;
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
                          state->depth,
                          state->moment,
                          .resumes = frame_state_resumes(state),
                          .value_count = state->value_count};
    if (state->moment == DISSOLVED)
        saved->class = state->values[0]->type;
    for (uint32_t i = 0; i < state->value_count; i++) {
        const Node *value = state->values[i];
        bool is_constant = node_is_constant(value);
        saved->values[i] =
            (SavedValue){state->places[i], is_constant, value->kind == 'A' && node_has_slot(value),
                         is_constant ? value->constant : (Slot){.j = value->slot}};
        if (is_constant && value->kind == 'A' && value->constant.ref != 0)
            root_set_add(&loader->roots, &saved->values[i].from.ref);
    }
    return state->saved = saved;
}

// It is the last of the values.
Ref saved_frame_lock(const SavedFrame *state, const Slot *optimized_frame)
{
    return saved_value(&state->values[state->value_count - 1], optimized_frame)->ref;
}

// The program would have made this object earlier, so this is no place for an OutOfMemoryError. If the heap
// is full, it takes these few objects past its limit, and the method makes its own objects from now on.
static Ref make_object(Thread *thread, const Class *class)
{
    Object *object = thread_allocate(thread, class->shape.size);
    if (object == NULL) {
        const Code *code = frame_code(thread->frame->innermost);
        code_method(code)->body->profile->dissolving_failed = true;
        hot_drop_code(code);
        object = heap_allocate_old(class->shape.size);
    }
    object->shape = narrow(class);
    return ref_at(object);
}

#define FOR_EACH_SAVED_REFERENCE(value, first)                                                               \
    for (const SavedFrame *state = (first); state != NULL; state = state->caller)                            \
        for (const SavedValue *value = state->values; value < state->values + state->value_count; value++)   \
            if (value->holds_reference)

// Makes the objects that the code has dissolved. Each has a slot past the end of the frame's copy.
static void make_objects(Thread *thread, const SavedFrame *first, Slot *old_values)
{
    HANDLE_SCOPE(thread);
    Handle pending = handle_new(thread, exception_take(thread));
    Handle held = thread->handle_top;
    FOR_EACH_SAVED_REFERENCE (value, first)
        handle_new(thread, old_values[value->from.j].ref);
    Handle made = thread->handle_top;
    for (const SavedFrame *state = first; state->moment == DISSOLVED; state = state->caller)
        handle_new(thread, make_object(thread, state->class));
    thread->exception = *pending;

    FOR_EACH_SAVED_REFERENCE (value, first)
        old_values[value->from.j].ref = *held++;
    for (const SavedFrame *state = first; state->moment == DISSOLVED; state = state->caller)
        old_values[state->values[0].from.j].ref = *made++;
    for (const SavedFrame *state = first; state->moment == DISSOLVED; state = state->caller) {
        for (const SavedValue *value = state->values + 1; value < state->values + state->value_count;
             value++) {
            const Field *field = widen(value->to);
            field_write(thread, saved_value(state->values, old_values)->ref, field->offset,
                        field_access(field), saved_value(value, old_values));
        }
    }
}

// Pushes the frame of `state` above those of its callers, and returns the top of its operand stack.
static Slot *rebuild(Thread *thread, const SavedFrame *state, Slot *outermost, const Slot *old_values)
{
    Slot *locals = state->caller != NULL ? rebuild(thread, state->caller, outermost, old_values) : outermost;
    const MethodBody *body = state->method->body;
    Frame *frame = ++thread->frame;
    assert(frame < thread->last_frame + SPARE_FRAMES);
    assert(locals + body->frame_slots <= (Slot *)thread->stack_end + SPARE_SLOTS);
    *frame = (Frame){state->method, body->code + state->bci, locals, .kind = FRAME_BYTECODE};
    // What is dead was not saved, but the collector may still look at it.
    memset(locals, 0, body->frame_slots * sizeof(Slot));
    for (const SavedValue *value = state->values; value < state->values + state->value_count; value++) {
        if (value->to == PLACE_OF_LOCK)
            frame->lock = saved_value(value, old_values)->ref;
        else
            locals[value->to] = *saved_value(value, old_values);
    }
    return locals + body->max_locals + state->depth;
}

Slot *deoptimize_frames(Thread *thread, const SavedFrame *first, const SavedFrame *state)
{
    Frame *record = thread->frame;
    Slot *frame = record->innermost;
    uint32_t slot_count = frame_code(frame)->frame_slots;
    Slot old_values[slot_count + MOST_DISSOLVED_OBJECTS];
    memcpy(old_values, frame, slot_count * sizeof(Slot));
    if (first->moment == DISSOLVED)
        make_objects(thread, first, old_values);
    // The new frames start where their caller put the arguments, and expects the result.
    if (frame_is_outermost(record, frame)) {
        frame = record->locals;
        thread->frame--;
    } else {
        frames_pop(record);
    }
    return rebuild(thread, state, frame, old_values);
}

Slot *deoptimize_to_resume(Thread *thread, const SavedFrame *state)
{
    const SavedFrame *top = saved_top_frame(state);
    hot_note_exit(frame_code(thread->frame->innermost), top, ++((SavedFrame *)top)->exit_count);
    // The interpreter did not take this branch, so it has not counted it.
    if (top->moment == AT_BLOCK)
        count_arrival(top->method->body, top->method->body->code + top->bci);
    return deoptimize_frames(thread, state, top);
}
