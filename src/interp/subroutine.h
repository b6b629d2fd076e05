// Subroutines (jsr and ret), which compilers stopped using with Java 6.
//
// A local that a subroutine does not touch may hold a reference for one caller and an int for another. So the
// flow analysis gives each caller its own copy of the subroutine's blocks, and the collector must know which
// copy a frame is in. `frame->subroutine` is the index of one of that copy's blocks.
#pragma once

#include "classfile/flow.h"
#include "runtime/frame.h"

// The block, in the frame's copy, of the instruction in progress.
const FlowBlock *subroutine_block(const Frame *frame, const Flow *flow);

// The frame is about to run the jsr or the ret at its pc.
void subroutine_follow(Frame *frame);
// The frame is about to go to that handler.
void subroutine_enter_handler(Frame *frame, ExceptionHandler handler);
