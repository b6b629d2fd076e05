// All that the minimal JVM knows of the optimiser. Without one the table is empty, no method is ever warm,
// and no frame is a FRAME_OPTIMIZED; a first reading can skip every use of it.
//
// The second tier takes over at the start of a method or at the head of a loop. Whenever it needs the
// bytecode interpreter, it writes ordinary frames and returns to it. So calls between the tiers do not grow
// the C stack.
#pragma once

#include "runtime/frame.h"

// What the interpreter is to do next, as when the second tier returns.
typedef struct {
    enum {
        HANDOVER_RESUME, // go on in the top frame, at its `pc`
        HANDOVER_RETURN, // the call that the top frame was waiting for has pushed its result
        HANDOVER_CALL,   // run the bytecode of `callee`, on the arguments that begin at `top`
        HANDOVER_INVOKE, // the same, but its prelude has not run yet
        HANDOVER_THROW,  // an exception is pending
    } action;
    Narrow callee;
    Slot *top; // just past the last value pushed
} Handover;

typedef struct {
    // How many calls and rounds of its loops a method has before `note_call` or `note_loop` first hears of
    // it.
    int32_t first_patience;

    // The method's patience has run out, at a call or at the head of a loop in the top frame. These may
    // give it `counts` or `optimized` code. The second says whether `enter_loop` will take the top frame
    // over. None of the three collects.
    void (*note_call)(Method *method);
    bool (*note_loop)(Thread *thread);
    // `class` is not the first class that the call at `bci` has had as its receiver's: see counts.h.
    void (*note_receiver)(Method *method, uint32_t bci, const Class *class);

    // These run optimised code. The last goes on in the top frame, whose callee has returned.
    Handover (*call)(Thread *thread, Method *method, Slot *arguments);
    Handover (*enter_loop)(Thread *thread, Slot *top);
    Handover (*resume)(Thread *thread);

    // For continuations: goes on at the top frame's `pc`; corrects a frame whose slots have moved so far.
    Handover (*go_on)(Thread *thread);
    void (*move)(Frame *frame, ptrdiff_t slots);

    // An exception has reached the top frame. If one of its methods catches it, that method gets a bytecode
    // frame, on top, and the result is its handler's pc. Otherwise the result is -1, and the frame can go.
    int (*unwind)(Thread *thread);

    // Moves to the next method within `walk->record`, or to the first if `walk->site` is NULL. False at the
    // end.
    bool (*walk)(FrameWalk *walk);
    // Slots from `end` up belong to a callee.
    void (*visit)(const Frame *frame, const Slot *end, const FrameVisitor *visitor);
    Slot *(*frame_end)(const Frame *frame);

    // The rest is for agents, and needs the other threads stopped, but for `leave`.
    // Gives up that code of `method` which contains a chosen one. Its frames go back to the interpreter.
    void (*invalidate)(const Method *method, bool (*is_chosen)(const Method *method));
    // Makes the code of `method` speak of each method within it as of the one that `rename` gives.
    void (*rename_methods)(const Method *method, Method *(*rename)(Method *method));
    // These two need `second_tier_needs.locals`. The first reads a local of the frame that `walk` is at. The
    // second gives the top frame's methods their bytecode frames, and returns the top of the last one's
    // operand stack, without the arguments of the call in progress. They fail while a synchronized
    // method takes or releases its lock.
    bool (*read_local)(const FrameWalk *walk, uint32_t slot, Slot *value);
    Slot *(*leave)(Thread *thread);
} SecondTier;

extern SecondTier second_tier;

// What agents need of the code that is optimised from now on.
extern struct SecondTierNeeds {
    bool leaving; // its frames can go back to the interpreter whenever a call returns
    bool locals;  // and wherever they can be seen, all their locals can be read
} second_tier_needs;
