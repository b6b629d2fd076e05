// A handler is a C function that does one operation or one fused run, and ends by calling the next handler.
// The compiler makes that call a jump, so the interpreter's state stays in machine registers.
#pragma once

#include "runtime/thread.h"

#if defined(__x86_64__) && !defined(__clang__)
// x86-64 has too few registers for arguments, and these also survive calls to C.
register uint32_t *pc __asm__("rbx");
register Slot *frame __asm__("r14");
register Thread *thread __asm__("r15");
#define POSITION_PARAMETERS
#define POSITION_ARGUMENTS
#define POSITION_IS_GLOBAL
#else
#define POSITION_PARAMETERS UNUSED Thread *thread, UNUSED Slot *frame, UNUSED uint32_t *pc,
#define POSITION_ARGUMENTS thread, frame, pc,
#endif

// Older versions of gcc cannot be told to, but do it when they optimise.
#if __has_attribute(musttail)
#define MUST_JUMP __attribute__((musttail))
#else
#define MUST_JUMP
#endif

// An accumulator holds the latest result of its type. Ints and references share one.
#define HANDLER(name)                                                                                        \
    void name(POSITION_PARAMETERS UNUSED uint32_t i_accumulator, UNUSED int64_t j_accumulator,               \
              UNUSED float f_accumulator, UNUSED double d_accumulator)
#define GO_TO(handler)                                                                                       \
    MUST_JUMP return (handler)(POSITION_ARGUMENTS i_accumulator, j_accumulator, f_accumulator, d_accumulator)

typedef HANDLER(Handler);

// The slow paths that handlers share. `pc` is the operation that takes one.
Handler poll_and_jump, check_stack_and_retry, select_and_retry, call_without_entry, fault,
    hand_over_exception;
