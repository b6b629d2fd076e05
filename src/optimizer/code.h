// Optimised code, and the frames that it runs on.
//
// Such a frame is a run of slots with a header below it. A caller computes its arguments just past its own
// slots and the callee's header, where they become the callee's first slots without a copy. Optimised frames
// that call each other share one Frame record of the thread, whose `innermost` and `pc` say where the last
// is.
#pragma once

#include "runtime/frame.h"

typedef struct {
    Slot *caller;     // in the outermost frame, the record's `locals`, where the result goes
    Narrow return_pc; // in the caller
    Narrow entry;     // the first word of this frame's Code
} FrameHeader;

enum { FRAME_HEADER_SLOTS = sizeof(FrameHeader) / sizeof(Slot) };

// A call checks only where the new frame starts. So neither that frame nor the bytecode frames that may take
// its place can be larger than the room past the stack's end.
enum { MOST_FRAME_SLOTS = SPARE_SLOTS - FRAME_HEADER_SLOTS - 1 };

// One Java method within a piece of code: the hot method itself, or one inlined into it.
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
    Narrow state; // a SavedFrame, if bytecode frames may have to be rebuilt here
} Site;

// Every operation that calls is this long: its handler, the method, the place of the arguments, its Site, and
// the slot for the result.
enum { CALL_WORDS = 5, CALL_ARGUMENTS_WORD = 2, CALL_SITE_FROM_END = 2 };

// Code can be made to give up its frames, by rewriting a few of its handler words. At a leave point, which
// each loop has at its head, the new handler goes to `exit`. Just before one, it takes the place of a fused
// run that would pass over the point.
typedef struct {
    uint32_t offset;
    Narrow handler;
    uint32_t exit; // the offset of a deoptimize operation, or 0
} Rewrite;

// Its words follow directly: see emit/operation.h.
typedef struct Code {
    struct Code *earlier; // made for the same method
    Scope *scopes;
    const Site *sites; // ordered by offset
    const Rewrite *rewrites;
    uint32_t rewrite_count;
    uint32_t scope_count;
    uint32_t site_count;
    uint32_t word_count;
    uint32_t frame_slots; // outgoing arguments included
    uint32_t entry_bci;   // 0, or the head of the loop at which it takes a frame over
    uint32_t words[];
} Code;

static inline FrameHeader *frame_header(const Slot *frame)
{
    return (FrameHeader *)frame - 1;
}

static inline Code *frame_code(const Slot *frame)
{
    return (Code *)((char *)widen(frame_header(frame)->entry) - offsetof(Code, words));
}

static inline Method *code_method(const Code *code)
{
    return widen(code->scopes[0].method);
}

// The site of the operation that starts at `pc`.
static inline const Site *code_site_at(const Code *code, const uint32_t *pc)
{
    uint32_t offset = pc - code->words;
    const Site *site = code->sites;
    for (uint32_t count = code->site_count; count > 1; count -= count / 2)
        site += site[count / 2].offset <= offset ? count / 2 : 0;
    return site;
}

// Where the leave point at `pc` leads.
static inline uint32_t *code_exit_from(Code *code, const uint32_t *pc)
{
    const Rewrite *rewrite = code->rewrites;
    while (rewrite->exit == 0 || code->words + rewrite->offset != pc)
        rewrite++;
    return code->words + rewrite->exit;
}
