// Going back from optimised code to a method's first code. Optimised code leaves out whatever had not run by
// the time it was made, and all exception handlers; on reaching such a place it rebuilds the frames that the
// unoptimised code would have had, one for each inlined method, and goes on in those.
#pragma once

#include "optimizer/build/values.h"

typedef enum {
    AT_BLOCK,    // about to run the block that starts at `bci`
    AT_LOOP,     // the same, but the unoptimised code must run at least that block
    BEFORE_CALL, // about to run the invoke at `bci`
    IN_CALL,     // waiting for the invoke at `bci` to return
    AT_FAULT,    // only an exception can lead here
    DISSOLVED,   // no frame, but an object that has yet to be made: see escape.c
} Moment;

enum { MOST_DISSOLVED_OBJECTS = 64 };

// One unoptimised frame, in the optimiser's terms. Before the frames come the objects that they need. Of such
// an object, the first value is the object itself, and the slots of the others are volatile_access codes.
struct FrameState {
    FrameState *caller;
    Method *method;
    uint16_t bci;
    Moment moment;
    uint32_t value_count;
    Node **values;
    uint32_t *slots; // where each value belongs in the unoptimised frame
    uint32_t visit;  // for the passes, which reach a state by many ways
    const struct SavedFrame *saved;
};

typedef struct {
    uint32_t to; // a slot
    bool is_constant;
    Slot from; // the constant, or a slot of the optimised frame
} SavedValue;

// The same, as it is kept with the code.
typedef struct SavedFrame {
    const struct SavedFrame *caller;
    union {
        Method *method;
        Class *class;
    };
    uint16_t bci;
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
void frame_state_add(FrameState *state, Node *value, uint32_t slot);
// Whether the code goes on from there. Otherwise only an exception needs it.
bool frame_state_resumes(const FrameState *state);
const SavedFrame *frame_state_save(Graph *graph, FrameState *state);

// Replaces the thread's top frame by those of `state` and its callers. `first` is the site's own state, from
// which `state` is reached. Never collects.
void deoptimize_frames(Thread *thread, const SavedFrame *first, const SavedFrame *state);
// Does that, and returns where to go on.
uint32_t *deoptimize_and_resume(Thread *thread, const SavedFrame *state);

// The object that a synchronized method has locked.
Ref saved_frame_lock(const SavedFrame *state, const Slot *optimized_frame);

static inline const SavedFrame *saved_top_frame(const SavedFrame *state)
{
    while (state != NULL && state->moment == DISSOLVED)
        state = state->caller;
    return state;
}
