// Turns an athrow into a jump, where its handler is part of the same code (JVMS 2.10).
#include "loader/resolve.h"
#include "optimizer/build/ssa.h"
#include "runtime/agent_hooks.h"

enum { NO_ENTRY = -1, UNCERTAIN = -2 };

// The pc of the handler for an exception of `class`, or of a subclass unless it is `exact`.
static int find_handler(const Parser *parser, const Class *class, bool exact)
{
    const CodeAttribute *code = parser->flow->code;
    for (uint32_t i = 0; i < code->handler_count; i++) {
        ExceptionHandler handler = code_handler(code, i);
        if (parser->instruction.pc < handler.start_pc || parser->instruction.pc >= handler.end_pc)
            continue;
        if (handler.catch_type == 0)
            return handler.handler_pc;
        const Class *caught = resolved_entry(parser->method->class, handler.catch_type);
        if (caught == NULL || class == NULL || class_is_interface(class))
            return UNCERTAIN;
        if (class_is_subclass(class, caught))
            return handler.handler_pc;
        if (!exact && class_is_subclass(caught, class))
            return UNCERTAIN;
    }
    return NO_ENTRY;
}

bool throw_to_handler(Activation *activation, Node *exception)
{
    // A debugger wants to hear of every throw.
    if (second_tier_needs.locals || agent_hooks.thrown != NULL ||
        !known_non_null(activation->builder, exception))
        return false;
    bool exact;
    const Class *class = known_class(activation->builder, exception, &exact);
    Activation *catcher = activation;
    int handler_pc;
    while ((handler_pc = find_handler(&catcher->parser, class, exact)) == NO_ENTRY && catcher->lock == NULL &&
           catcher->caller != NULL)
        catcher = catcher->caller;
    if (handler_pc < 0)
        return false;
    const FlowBlock *start = catcher->parser.flow->block_at[handler_pc];
    const SurveyBlock *handler = &catcher->survey->blocks[start->index];
    if (!handler->included || handler->position <= catcher->block->position)
        return false;
    // The catcher's other paths still need its operand stack as it is.
    branch_arrive(catcher, handler);
    catcher->arrivals[start->index]->values[catcher->parser.flow->local_count] = exception;
    activation->parser.ended = true;
    return true;
}
