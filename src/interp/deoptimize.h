// Going back from optimised code to a method's first code. Optimised code leaves out whatever had not run by
// the time it was made, and all exception handlers; on reaching such a place it rebuilds the frames that the
// unoptimised code would have had, one for each inlined method, and goes on in those.
#pragma once

#include "interp/graph.h"

typedef enum {
    AT_BLOCK,    // about to run the block that starts at `bci`
    BEFORE_CALL, // about to run the invoke at `bci`
    IN_CALL,     // waiting for the invoke at `bci` to return
    AT_FAULT,    // only an exception can lead here
} Moment;

// One unoptimised frame, in the optimiser's terms.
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
    Method *method;
    uint16_t bci;
    uint8_t moment;
    bool resumes; // reaching it is no exception
    uint32_t exit_count;
    uint32_t value_count;
    SavedValue values[];
} SavedFrame;

const SavedFrame *frame_state_save(Graph *graph, FrameState *state);

// Replaces the thread's top frame by those of `state` and its callers. Never collects.
void deoptimize_frames(Thread *thread, const SavedFrame *state);
// Does that, and returns where to go on.
uint32_t *deoptimize_and_resume(Thread *thread, const SavedFrame *state);

// The object that a synchronized method has locked.
Ref saved_frame_lock(const SavedFrame *state, const Slot *optimized_frame);
