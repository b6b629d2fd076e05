// The ways into optimised code from the interpreter, and the addresses of the handlers.
#pragma once

#include "optimizer/code.h"
#include "optimizer/emit/operation.h"
#include "runtime/second_tier.h"

// Once in each process.
void execute_start(void);

// second_tier.call, enter_loop, resume and go_on.
Handover execute_call(Thread *runner, Method *method, Slot *arguments);
Handover execute_loop(Thread *runner, Slot *top);
Handover execute_after_call(Thread *runner);
Handover execute_at_pc(Thread *runner);

// By Variant.
extern const void *const handler_addresses[];

// The handler of the operation's form that reads and writes only slots.
static inline Narrow plain_handler(Operation operation)
{
    return narrow(handler_addresses[operation_variants[operation][0]]);
}
