// The handlers, as the rest of this folder sees it.
#pragma once

#include "optimizer/emit/operation.h"
#include "optimizer/run/interpreter.h"
#include "runtime/frame.h"

// Runs from `pc` until it comes to return_to_c.
void execute(Thread *runner, Slot *first_frame, uint32_t *entry);

// By Variant.
extern const void *const handler_addresses[];
extern InterpreterOptions interpreter_options;

// The handler of the form that reads slots, apart from a constant first input, and writes a slot.
static inline Narrow plain_handler(Operation operation, Source first_input)
{
    const uint8_t sources[MAX_INPUTS] = {first_input};
    return narrow(handler_addresses[operation_variants[operation][operation_form(sources, false)]]);
}
