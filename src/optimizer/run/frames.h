// Reads the optimised frames of a FRAME_OPTIMIZED record, for stack traces, the collector and exceptions.
// Each function is the member of the same name of `second_tier`.
#pragma once

#include "optimizer/code.h"

bool frames_walk(FrameWalk *walk);
void frames_visit(const Frame *record, const Slot *end, const FrameVisitor *visitor);
Slot *frames_end(const Frame *record);
void frames_move(Frame *record, ptrdiff_t slots);
int frames_unwind(Thread *thread);
bool frames_read_local(const FrameWalk *walk, uint32_t slot, Slot *value);
Slot *frames_leave(Thread *thread);

static inline bool frame_is_outermost(const Frame *record, const Slot *frame)
{
    return frame_header(frame)->caller == record->locals;
}

// Removes the innermost frame, which is not also the outermost, and leaves its caller at the call.
static inline void frames_pop(Frame *record)
{
    const FrameHeader *header = frame_header(record->innermost);
    record->pc = (const uint8_t *)((const uint32_t *)widen(header->return_pc) - CALL_WORDS);
    record->innermost = header->caller;
}
