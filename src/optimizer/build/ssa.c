// Reads a method's blocks in order, carrying the values of its locals and its stack from one to the next.
#include "optimizer/build/ssa.h"

#include "classfile/descriptor.h"

#include <math.h>
#include <string.h>

// A loop that is taken over as it runs is weighed as if it had this many rounds to go.
enum { ROUNDS_OF_A_RUNNING_LOOP = 100 };

void ssa_need_class(Activation *activation, Class *class)
{
    if (!parser_is_sure_of(&activation->parser, class))
        parser_add_bound(&activation->parser, (Binding){OP_initialize, narrow(class), 0}, KIND_NONE, NULL,
                         NULL);
}

// The method's own handlers do not cover the taking and the release of its lock.
static void add_lock_operation(Activation *activation, Operation operation, Node *lock)
{
    Node *node = parser_node(&activation->parser, operation, KIND_NONE, lock, NULL, NULL);
    node->state = state_for_exception(activation->caller);
    block_append(activation->builder->block, node);
    if (operation == OP_monitor_enter)
        loads_forget(activation->builder, 0);
}

void ssa_return(Activation *activation, Node *result)
{
    Parser *parser = &activation->parser;
    // A return on each path needs neither a move nor a jump.
    if (activation->caller == NULL && activation->lock == NULL && result != NULL &&
        value_is_freshly_merged(activation, result)) {
        Block *merge = activation->builder->block;
        uint32_t index = 0;
        for (const Path *path = merge->merged_paths; path != NULL; path = path->next) {
            path_take_back(activation->builder, path, merge);
            ssa_return(activation, result->inputs[index++]);
        }
        return;
    }
    if (activation->lock != NULL)
        add_lock_operation(activation, OP_monitor_exit, activation->lock);
    if (activation->caller != NULL)
        activation->returns = path_save(activation->builder, activation->returns, &result, 1);
    else
        parser_add(parser, result == NULL ? OP_return : operation_for_kind(OP_return_i, result->kind),
                   KIND_NONE, result, NULL, NULL);
    parser->ended = true;
}

static void open_loop(Activation *activation, const SurveyBlock *block)
{
    Builder *builder = activation->builder;
    Node *entry = parser_node(&activation->parser, OP_loop_entry, KIND_NONE, NULL, NULL, NULL);
    entry->state = state_at_block(activation, block, AT_LOOP);
    block_append(builder->block, entry);
    float frequency = activation->scale * (float)block->count;
    Block *head = block_after(builder, builder->block, fmaxf(frequency, builder->block->frequency));
    head->heads_loop = true;
    for (uint32_t i = 0; i < activation_value_count(activation); i++) {
        Node *first = activation->locals[i];
        if (first != NULL &&
            (i >= activation->parser.flow->local_count || local_set_has(block->written, i))) {
            Node *phi = activation->locals[i] = phi_new(builder->graph, head, first->kind);
            phi->phi.variable = i;
            phi_add_input(builder->graph, phi, first);
        }
    }
    loads_forget(builder, 0);
    builder->block = activation->loop_heads[block->flow->index] = head;
    Node *point = parser_node(&activation->parser, OP_leave_point, KIND_NONE, NULL, NULL, NULL);
    point->state = state_at_block(activation, block, INVALIDATED);
    block_append(head, point);
}

static void read_blocks(Activation *activation)
{
    Parser *parser = &activation->parser;
    const Survey *survey = activation->survey;
    branch_arrive(activation, survey->order[0]);
    for (uint32_t i = 0; i < survey->order_count; i++) {
        const SurveyBlock *block = survey->order[i];
        Path *paths = activation->arrivals[block->flow->index];
        if (paths == NULL)
            continue;
        activation->block = block;
        parser->block = block->flow;
        parser->depth = parser->depth_before = block->flow->depth;
        paths_merge(activation->builder, paths, activation->locals, activation_value_count(activation),
                    parser->scope);
        if (block->heads_loop)
            open_loop(activation, block);
        else if (paths->next != NULL)
            activation->builder->block->frequency =
                fminf(activation->builder->block->frequency, activation->scale * (float)block->count);
        parse_block(parser);
    }
}

static Activation activation_new(Builder *builder, Activation *caller, const Survey *survey)
{
    Graph *graph = builder->graph;
    const Flow *flow = survey->flow;
    Node **values = ARENA_NEW(graph->arena, Node *, flow->local_count + flow->code->max_stack + 2);
    uint16_t scope = graph->scopes.count;
    LIST_ADD_IN(graph->arena, graph->scopes) =
        (Scope){narrow(survey->method), caller == NULL ? 0 : caller->parser.scope,
                caller == NULL ? 0 : caller->parser.instruction.pc};
    return (Activation){
        .parser = {graph, survey->method, flow, .scope = scope, .stack = values + flow->local_count},
        .builder = builder,
        .caller = caller,
        .survey = survey,
        .block = survey->order[0],
        .locals = values,
        .arrivals = ARENA_NEW(graph->arena, Path *, flow->block_count),
        .loop_heads = ARENA_NEW(graph->arena, Block *, flow->block_count),
        .scale = builder->block->frequency / fmaxf((float)profile_call_count(survey->method), 1),
        .depth = caller == NULL ? 0 : caller->depth + 1,
        .frame_slots = (caller == NULL ? 0 : caller->frame_slots) + survey->method->body->frame_slots};
}

static void take_lock(Activation *activation)
{
    const Method *method = activation->parser.method;
    if (method->flags & ACC_SYNCHRONIZED) {
        activation->lock = method->flags & ACC_STATIC
                               ? node_reference(activation->parser.graph, method->class->mirror)
                               : activation->locals[0];
        add_lock_operation(activation, OP_monitor_enter, activation->lock);
    }
}

Path *ssa_inline(Activation *caller, const Survey *survey, Node *const *arguments, uint32_t slot_count)
{
    Activation activation = activation_new(caller->builder, caller, survey);
    if (slot_count > 0)
        memcpy(activation.locals, arguments, slot_count * sizeof(Node *));
    take_lock(&activation);
    read_blocks(&activation);
    return activation.returns;
}

static Node *add_incoming(Builder *builder, char kind, uint32_t slot)
{
    Node *value = kind == KIND_NONE ? NULL : node_in_slot(builder->graph, kind, slot);
    if (value != NULL)
        block_append(builder->block, value);
    return value;
}

void ssa_build(Graph *graph, bool at_loop)
{
    Builder *builder = ARENA_NEW(graph->arena, Builder, 1);
    builder->graph = graph;
    builder->block = block_new(graph);
    builder->block->frequency = 1;
    const Method *method = graph->method;
    const Survey *survey = survey_method(graph->arena, graph->method, graph->entry_bci);
    const SurveyBlock *first = survey->order[0];
    Activation root = activation_new(builder, NULL, survey);
    root.parser.depth = first->flow->depth;
    for (uint32_t i = 0; i < activation_value_count(&root); i++)
        root.locals[i] = add_incoming(builder, (at_loop ? first->flow->kinds : survey->flow->entry_kinds)[i],
                                      frame_slot_of_value(survey->flow, i));
    if (!(method->flags & ACC_STATIC) && (!at_loop || survey_keeps_receiver(survey)) &&
        root.locals[0] != NULL) {
        root.locals[0]->non_null = true;
        root.locals[0]->type = class_is_interface(method->class) ? NULL : method->class;
        root.locals[0]->exact = class_is_leaf(method->class);
    }
    if (at_loop) {
        root.scale = ROUNDS_OF_A_RUNNING_LOOP / fmaxf((float)first->count, 1);
        if (method->flags & ACC_SYNCHRONIZED)
            root.lock = add_incoming(builder, 'A', survey->flow->code->max_locals + first->flow->depth);
    } else {
        take_lock(&root);
    }
    read_blocks(&root);
}
