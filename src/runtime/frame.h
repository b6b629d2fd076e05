// Frames (JVMS 2.6). A thread has a stack of Frame records, one for each call in progress, and a stack of
// slots that holds their values. Both grow upward:
//
//     ... | caller's locals | caller's operands, arguments |
//                                              | callee's locals | callee's operand stack | ...
//
// The arguments on top of the caller's operand stack become the callee's first locals where they lie.
#pragma once

#include "runtime/threads/stacks.h"

typedef enum {
    FRAME_BYTECODE,  // `max_locals` locals, then an operand stack of at most `max_stack` slots
    FRAME_NATIVE,    // a method's body in C; its slots are its arguments
    FRAME_FROM_C,    // no method: here C code has called Java, and here that call returns to it
    FRAME_OPTIMIZED, // one or more frames that only the second tier can read: see second_tier.h
} FrameKind;

struct Frame {
    Method *method;
    // The instruction in progress. The interpreter keeps it in a variable, and writes it here before
    // anything that may look at the frame.
    const uint8_t *pc;
    Slot *locals;
    union {
        struct {
            Ref lock;         // what a synchronized method has locked, or null
            int32_t monitors; // how many more monitorenter than monitorexit instructions it has run
        };
        Slot *innermost; // of FRAME_OPTIMIZED: the slots of the last of its frames
    };
    uint32_t subroutine; // see subroutine.h; 0 outside any
    FrameKind kind;
};

// The second tier checks only where a frame starts, so both stacks have this much room past their ends.
enum { SPARE_SLOTS = 8192, SPARE_FRAMES = 40 };

// Whether there is room for a frame at `frame` whose slots reach up to `end`. Never collects or throws.
static inline bool frame_fits(Thread *thread, const Frame *frame, const Slot *end)
{
    return LIKELY(frame < thread->last_frame && (uintptr_t)end <= thread->stack_end) ||
           stacks_grow(thread, frame, end);
}

// Of a FRAME_BYTECODE: the index of the instruction in progress within the method's code.
static inline uint32_t frame_bci(const Frame *frame)
{
    return frame->pc - frame->method->info->code->bytes;
}

// The first slot that the frame does not need.
Slot *frame_end(const Frame *frame);

// Walks a thread's Java frames from the top, inlined ones included. The thread is the caller or is stopped.
// On a carrier it ends with the virtual thread's own frames.
// A walk holds no references, so it may be kept while the thread runs calls above it.
//
//     for (FrameWalk walk = frame_walk(thread); frame_walk_next(&walk);) use(walk.method, walk.bci);
typedef struct {
    Method *method;
    int bci;     // -1 in a body in C
    Slot *frame; // its slots, which are those of the bytecode unless `record` is a FRAME_OPTIMIZED
    const Frame *record;
    const Thread *thread;
    // Where the second tier has got to within `record`.
    const void *site;
    uint32_t scope;
} FrameWalk;

static inline FrameWalk frame_walk(const Thread *thread)
{
    return (FrameWalk){.thread = thread};
}

bool frame_walk_next(FrameWalk *walk);

// The method of the top frame: for a native method, itself.
Method *frame_top_method(const Thread *thread);

// What the collector gives to those who show it the frames.
typedef struct {
    void (*visit_ref)(Ref *cell, void *context); // the cell may hold null
    // For the class of each running method, which must stay loaded. NULL if no class can be unloaded now.
    void (*visit_class)(Class *class, void *context);
    void *context;
} FrameVisitor;
