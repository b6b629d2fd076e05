// Java frames: what the collector, exceptions and stack traces need to know of translated code.
//
// A frame is a run of slots on the thread's Java stack, the locals first. A caller builds its arguments just
// past its own slots and the callee's header, where they become the callee's first locals without a copy.
#pragma once

#include "runtime/thread.h"

// A call checks only where the new frame starts, so this much is mapped past the stack's end. The largest
// frame that a class file can ask for fits.
enum { FRAME_STACK_SLACK = 2 << 20 };

// Lies just below a frame's slots.
typedef struct {
    Slot *caller;     // NULL in a thread's first frame
    Narrow return_pc; // in the caller
    Narrow entry;     // the first word of this frame's Code
} FrameHeader;

enum { FRAME_HEADER_SLOTS = sizeof(FrameHeader) / sizeof(Slot) };

// One Java method within a piece of code: the translated method itself, or one inlined into it. In code that
// is not optimised, further scopes are the copies of subroutines, and their "caller" holds the jsr.
typedef struct {
    Narrow method;
    uint16_t caller;     // a scope's index; scope 0 has none
    uint16_t caller_bci; // of the invoke that was inlined
} Scope;

// An operation at which a frame can be seen stopped: it calls, allocates, polls or throws.
typedef struct {
    uint32_t offset; // in words, from the entry
    uint16_t scope;
    uint16_t bci;
    // The slots that hold references. With the low bit set, the other bits are those of slots 0 to 30.
    // Otherwise it points to a count of words, followed by that many words of bits.
    uint32_t references;
    Narrow state; // the interpreter's: in optimised code, how to rebuild the unoptimised frames
} Site;

typedef enum {
    TIER_STUB,      // a native method, or one that only throws or passes its call on
    TIER_FROM_C,    // no method: where C code called Java
    TIER_PLAIN,     // every bytecode on the true operand stack
    TIER_QUICK,     // loads, stores and constants folded away; counts what runs
    TIER_OPTIMIZED, // a hot method, with its callees inlined
} Tier;

// Every operation that calls is this long, and ends with its Site and the slot for the result.
enum { CALL_WORDS = 5, CALL_SITE_FROM_END = 2 };

// A translated method. Its words follow directly.
typedef struct Code {
    const Scope *scopes;
    const Site *sites;         // ordered by offset
    struct CodeDetail *detail; // the interpreter's
    uint32_t site_count;
    uint32_t word_count;
    uint32_t frame_slots; // outgoing arguments included
    Tier tier;
    uint32_t words[];
} Code;

static inline FrameHeader *frame_header(const Slot *frame)
{
    return (FrameHeader *)frame - 1;
}

static inline Code *code_at_entry(Narrow entry)
{
    return (Code *)((char *)widen(entry) - offsetof(Code, words));
}

// The site of the operation that starts at `pc`.
const Site *code_site_at(const Code *code, const uint32_t *pc);

// Walks a thread's Java frames from the top, inlined ones included. The thread is the caller or is stopped.
// A walk holds no references, so it may be kept while the thread runs calls above it.
//
//     for (FrameWalk walk = frame_walk(thread); frame_walk_next(&walk);) use(walk.method, walk.bci);
typedef struct {
    Method *method;
    int bci;     // -1 in a native method
    Slot *frame; // its slots. Only in a native method and in the plain form are they those of the bytecode.
    const Code *code;
    const Site *site;
    uint16_t scope;
    const Thread *thread;
} FrameWalk;

static inline FrameWalk frame_walk(const Thread *thread)
{
    return (FrameWalk){.thread = thread};
}

bool frame_walk_next(FrameWalk *walk);

// The method of the top frame: for a native method, itself.
Method *frame_top_method(const Thread *thread);

// Shows the collector every slot of the thread's frames that holds a reference (which may be null), and,
// unless `visit_class` is NULL, the class of each running method, which must stay loaded.
void frame_visit_roots(const Thread *thread, void (*visit_ref)(Ref *cell, void *context),
                       void (*visit_class)(Class *class, void *context), void *context);
