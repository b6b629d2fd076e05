// The way into the handlers, and the slow paths that they share.
#include "optimizer/run/handler_macros.h"

#include "handler_table.inc"

enum { OFFSET = 0 };

HANDLER(poll_and_jump)
{
    uint32_t *target = widen(i_accumulator);
    SAVE_POSITION();
    safepoint_poll(thread);
    RESUME(target);
}

HANDLER(check_stack_and_retry)
{
    CALL_OUT(check_stack(thread, &SLOT(op[2])));
    DISPATCH();
}

HANDLER(select_and_retry)
{
    CALL_OUT(dispatch_cache_select(thread, object_class(SLOT(op[2]).ref), widen(op[1])));
    DISPATCH();
}

HANDLER(fault)
{
    SAVE_POSITION();
    RESUME(raise_fault(thread, (Fault)(j_accumulator >> 32), i_accumulator, (uint32_t)j_accumulator));
}

HANDLER(unwind)
{
    RESUME(unwind_to_handler(thread));
}

#ifdef POSITION_IS_GLOBAL
void execute(Thread *runner, Slot *first_frame, uint32_t *entry)
{
    // The caller expects to find these registers as it left them.
    Thread *outer_thread = thread;
    Slot *outer_frame = frame;
    uint32_t *outer_pc = pc;
    thread = runner;
    frame = first_frame;
    pc = entry;
    HANDLER_AT(pc)(0, 0, 0, 0);
    thread = outer_thread;
    frame = outer_frame;
    pc = outer_pc;
}
#else
void execute(Thread *runner, Slot *first_frame, uint32_t *entry)
{
    HANDLER_AT(entry)(runner, first_frame, entry, 0, 0, 0, 0);
}
#endif
