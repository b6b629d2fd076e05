// Turns a throw into a jump, where its handler is part of the same code (JVMS 2.10).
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

typedef struct {
    Activation *activation; // NULL if the throw cannot become a jump
    const SurveyBlock *handler;
} Catcher;

static Catcher find_catcher(Activation *activation, const Class *class, bool exact)
{
    // A debugger wants to hear of every throw.
    if (second_tier_needs.locals || agent_hooks.thrown != NULL)
        return (Catcher){0};
    int handler_pc;
    while ((handler_pc = find_handler(&activation->parser, class, exact)) == NO_ENTRY &&
           activation->lock == NULL && activation->caller != NULL)
        activation = activation->caller;
    if (handler_pc < 0)
        return (Catcher){0};
    const SurveyBlock *handler =
        &activation->survey->blocks[activation->parser.flow->block_at[handler_pc]->index];
    bool is_ahead = handler->included && handler->position > activation->block->position;
    return (Catcher){is_ahead ? activation : NULL, handler};
}

// The catcher's other paths still need its operand stack as it is.
static void jump_to(Catcher catcher, Node *exception)
{
    branch_arrive(catcher.activation, catcher.handler);
    catcher.activation->arrivals[catcher.handler->flow->index]
        ->values[catcher.activation->parser.flow->local_count] = exception;
}

bool throw_to_handler(Activation *activation, Node *exception)
{
    bool exact;
    const Class *class = known_class(activation->builder, exception, &exact);
    Catcher catcher = find_catcher(activation, class, exact);
    if (catcher.activation == NULL || !known_non_null(activation->builder, exception))
        return false;
    jump_to(catcher, exception);
    activation->parser.ended = true;
    return true;
}

static bool ignores_exception(Catcher catcher)
{
    const Survey *survey = catcher.activation->survey;
    Instruction first = bytecode_decode(survey->flow->code->bytes, catcher.handler->flow->start);
    return first.opcode == BC_pop ||
           (bytecode_is_store(first.opcode) &&
            !local_set_has(survey_live_at(survey, catcher.handler, first.pc + first.length),
                           flow_local(survey->flow, first.index)));
}

// A handler of all runtime exceptions has probably run for some other cause, so it does not count.
static Catcher find_indifferent_catcher(Activation *activation, const char *class_name)
{
    const Activation *outer = activation;
    while (outer != NULL && outer->block->catchers.count == 0)
        outer = outer->caller;
    const Class *class = outer != NULL ? table_get(&bootstrap_loader.classes, symbol_of(class_name)) : NULL;
    Catcher catcher = class != NULL ? find_catcher(activation, class, true) : (Catcher){0};
    enum { DEPTH_OF_RUNTIME_EXCEPTION = 3 };
    bool suits = catcher.activation != NULL && ignores_exception(catcher) &&
                 find_catcher(activation, widen(class->display[DEPTH_OF_RUNTIME_EXCEPTION]), true).handler !=
                     catcher.handler;
    return suits ? catcher : (Catcher){0};
}

static void jump_if(Activation *activation, Catcher catcher, Operation operation, Node *a, Node *b)
{
    Builder *builder = activation->builder;
    Node *test = parser_node(&activation->parser, operation, KIND_NONE, a, b, NULL);
    if (simplify_test(activation, test) != NULL)
        return;
    float frequency = builder->block->frequency;
    const Path *goes_on = path_split(builder, test, frequency / 16, frequency * 15 / 16);
    jump_to(catcher, node_reference(builder->graph, 0));
    path_resume(builder, goes_on);
}

void throw_spare_exception(Activation *activation, Operation operation, Node *const *inputs)
{
    Parser *parser = &activation->parser;
    if (operation_is(operation, INDEXES)) {
        Catcher catcher = find_indifferent_catcher(activation, "java/lang/ArrayIndexOutOfBoundsException");
        if (catcher.activation == NULL)
            return;
        Node *length = parser_add(parser, OP_array_length, 'I', inputs[0], NULL, NULL);
        jump_if(activation, catcher, OP_if_ilt, inputs[1], node_int(parser->graph, 0));
        jump_if(activation, catcher, OP_if_ige, inputs[1], length);
    } else if (operation == OP_idiv || operation == OP_irem || operation == OP_ldiv || operation == OP_lrem) {
        Catcher catcher = find_indifferent_catcher(activation, "java/lang/ArithmeticException");
        if (catcher.activation != NULL)
            jump_if(activation, catcher, inputs[1]->kind == 'J' ? OP_if_leq : OP_if_ieq, inputs[1],
                    node_constant(parser->graph, inputs[1]->kind, (Slot){.j = 0}));
    }
}
