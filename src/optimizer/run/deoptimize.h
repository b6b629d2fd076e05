// Going back from optimised code to the interpreter. Optimised code leaves out whatever had not run by the
// time it was made, and catches nothing but its own throws. At such a place it writes the frames that the
// interpreter would have had, one for each inlined method, and the interpreter goes on in those.
#pragma once

#include "optimizer/build/values.h"

typedef enum {
    AT_BLOCK,    // about to run the block that starts at `bci`
    AT_LOOP,     // about to enter the loop that starts there
    INVALIDATED, // about to run the instruction at `bci`, in code that is no longer to run
    AT_UNLINKED, // about to run the instruction at `bci`, which names something that is not resolved yet
    BEFORE_CALL, // about to run the invoke at `bci`
    IN_CALL,     // waiting for the invoke at `bci` to return
    AT_FAULT,    // only an exception can lead here
    DISSOLVED,   // no frame, but an object that has yet to be made: see escape.c
} Moment;

enum { MOST_DISSOLVED_OBJECTS = 64, PLACE_OF_LOCK = INT32_MAX };

// One bytecode frame, in the optimiser's terms. Before the frames come the objects that they need. Of such an
// object, the first value is the object itself, and the places of the others are their Fields.
struct FrameState {
    FrameState *caller;
    Method *method;
    uint16_t bci;
    uint16_t depth; // of its operand stack
    Moment moment;
    uint32_t value_count;
    Node **values;
    uint32_t *places; // the slot of the bytecode frame for each value, or PLACE_OF_LOCK
    uint32_t visit;   // for the passes, which reach a state by many ways
    const struct SavedFrame *saved;
};

typedef struct {
    uint32_t to; // its place
    bool is_constant;
    bool holds_reference; // in a slot of the optimised frame
    Slot from;            // the constant, or a slot of the optimised frame
} SavedValue;

// The same, as it is kept with the code.
typedef struct SavedFrame {
    const struct SavedFrame *caller;
    union {
        Method *method;
        Class *class;
    };
    uint16_t bci;
    uint16_t depth; // of its operand stack
    uint8_t moment;
    bool resumes; // reaching it is no exception
    uint32_t exit_count;
    uint32_t value_count;
    SavedValue values[];
} SavedFrame;

#define FOR_EACH_STATE_VALUE(value, node)                                                                    \
    for (const FrameState *state_ = (node)->state; state_ != NULL; state_ = state_->caller)                  \
        for (Node **place_ = state_->values, *value;                                                         \
             place_ < state_->values + state_->value_count && (value = *place_) != NULL; place_++)

FrameState *frame_state_new(Graph *graph, Moment moment, uint32_t room);
// A NULL value is left out.
void frame_state_add(FrameState *state, Node *value, uint32_t place);
// Whether the code goes on from there. Otherwise only an exception needs it.
bool frame_state_resumes(const FrameState *state);
const SavedFrame *frame_state_save(Graph *graph, FrameState *state);

// Replaces the thread's innermost optimised frame by those of `state` and its callers, and returns the top of
// the last one's operand stack. `first` is the site's own state, from which `state` is reached. May collect.
Slot *deoptimize_frames(Thread *thread, const SavedFrame *first, const SavedFrame *state);
// The same, for a site whose state `resumes`.
Slot *deoptimize_to_resume(Thread *thread, const SavedFrame *state);

// The object that a synchronized method has locked.
Ref saved_frame_lock(const SavedFrame *state, const Slot *optimized_frame);

static inline const Slot *saved_value(const SavedValue *value, const Slot *optimized_frame)
{
    return value->is_constant ? &value->from : &optimized_frame[value->from.j];
}

static inline const SavedFrame *saved_top_frame(const SavedFrame *state)
{
    while (state != NULL && state->moment == DISSOLVED)
        state = state->caller;
    return state;
}
