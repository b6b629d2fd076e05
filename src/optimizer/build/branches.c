// Ends a block of bytecode: sends the open path on to the blocks that can follow, or out of the optimised
// code.
#include "optimizer/build/ssa.h"

#include <math.h>

enum { MOST_PATHS_THREADED = 8, MOST_MERGES_UNDONE = 4 };

void branch_out_if(Activation *activation, Node *test, FrameState *state)
{
    test->state = state;
    block_append(activation->builder->block, test);
    learn_from_test(activation->builder, test, false);
}

static bool closes_loop(const Activation *activation, const SurveyBlock *target)
{
    return target->position <= activation->block->position;
}

// A loop that can also be entered in the middle is left to the interpreter.
static bool may_go_to(const Activation *activation, const SurveyBlock *target)
{
    const Block *head = activation->loop_heads[target->flow->index];
    return target->included && (!closes_loop(activation, target) ||
                                (head != NULL && block_dominates(head, activation->builder->block)));
}

void branch_arrive(Activation *activation, const SurveyBlock *target)
{
    Path **arrivals = &activation->arrivals[target->flow->index];
    *arrivals = path_save(activation->builder, *arrivals, activation->locals,
                          activation->parser.flow->local_count + target->flow->depth);
    for (uint32_t slot = 0; slot < activation->parser.flow->local_count; slot++) {
        if (!local_set_has(target->live_in, slot))
            (*arrivals)->values[slot] = NULL;
    }
}

static void go_to(Activation *activation, const SurveyBlock *target)
{
    Builder *builder = activation->builder;
    if (!may_go_to(activation, target)) {
        Node *exit = parser_node(&activation->parser, OP_deoptimize, KIND_NONE, NULL, NULL, NULL);
        exit->state = state_at_block(activation, target, AT_BLOCK);
        block_append(builder->block, exit);
    } else if (closes_loop(activation, target)) {
        Block *head = activation->loop_heads[target->flow->index];
        block_link(builder->graph, builder->block, head);
        for (Node *phi = head->phis; phi != NULL; phi = phi->next)
            phi_add_input(builder->graph, phi, activation->locals[phi->phi.variable]);
    } else {
        branch_arrive(activation, target);
    }
}

// Of the open block's frequency, the part that goes to `target`.
static float frequency_towards(const Activation *activation, const SurveyBlock *target)
{
    float share =
        ((float)survey_edge_count(activation->block, target) + 1) / ((float)activation->block->count + 2);
    return activation->builder->block->frequency * share;
}

static void exit_or_go_to(Activation *activation, Node *test, const SurveyBlock *left_out,
                          const SurveyBlock *next)
{
    test->is_check = left_out->throws;
    branch_out_if(activation, test, state_at_block(activation, left_out, AT_BLOCK));
    go_to(activation, next);
}

static void branch_on(Activation *activation, Node *test, int merges_left);

bool value_is_freshly_merged(const Activation *activation, const Node *value)
{
    const Block *block = activation->builder->block;
    return block->merged_paths != NULL && block->first == NULL &&
           block->merged_in_scope >= activation->parser.scope && value->operation == OP_phi &&
           value->block == block && value->input_count <= MOST_PATHS_THREADED;
}

// Whether some path may decide the test, or make it a simpler one.
static bool is_worth_threading(const Activation *activation, const Node *test)
{
    const Node *phi = test->inputs[0];
    for (uint32_t i = 0; value_is_freshly_merged(activation, phi) && i < phi->input_count; i++) {
        Operation source = phi->inputs[i]->operation;
        if (source == OP_constant || source == OP_phi || source == OP_icmp || source == OP_lcmp ||
            node_is_instance_test(phi->inputs[i]))
            return true;
    }
    return false;
}

static Node *value_on_path(Node *value, const Block *merge, uint32_t path)
{
    return value != NULL && value->operation == OP_phi && value->block == merge ? value->inputs[path] : value;
}

// Undoes the merge, and makes the test on each path. So a boolean that an inlined method returns is never
// made.
static void thread_test(Activation *activation, const Node *test, int merges_left)
{
    Builder *builder = activation->builder;
    Block *merge = builder->block;
    const Path *merged = path_save(builder, NULL, activation->locals, activation_value_count(activation));
    uint32_t index = 0;
    for (const Path *path = merge->merged_paths; path != NULL; path = path->next, index++) {
        path_take_back(builder, path, merge);
        for (uint32_t i = 0; i < activation_value_count(activation); i++)
            activation->locals[i] = value_on_path(merged->values[i], merge, index);
        Node *copy = parser_node(
            &activation->parser, test->operation, KIND_NONE, value_on_path(test->inputs[0], merge, index),
            test->input_count > 1 ? value_on_path(test->inputs[1], merge, index) : NULL, NULL);
        copy->keys = test->keys;
        if (operation_is(test->operation, SWITCHES))
            branch_by_key(&activation->parser, copy);
        else
            branch_on(activation, copy, merges_left - 1);
    }
}

static void branch_on(Activation *activation, Node *test, int merges_left)
{
    node_canonicalize(activation->parser.graph, test);
    if (merges_left > 0 && is_worth_threading(activation, test)) {
        thread_test(activation, test, merges_left);
        return;
    }
    Builder *builder = activation->builder;
    const SurveyBlock *taken = activation->block->successors.items[0];
    const SurveyBlock *other = activation->block->successors.items[1];
    const Node *outcome = simplify_test(activation, test);
    if (outcome != NULL) {
        go_to(activation, outcome->constant.i != 0 ? taken : other);
    } else if (!may_go_to(activation, taken)) {
        exit_or_go_to(activation, test, taken, other);
    } else if (!may_go_to(activation, other)) {
        test->operation = operation_opposite(test->operation);
        exit_or_go_to(activation, test, other, taken);
    } else {
        const Path *not_taken = path_split(builder, test, frequency_towards(activation, taken),
                                           frequency_towards(activation, other));
        go_to(activation, taken);
        path_resume(builder, not_taken);
        go_to(activation, other);
    }
}

void branch_to(Parser *parser, Node *test, FlowBlock *target)
{
    Activation *activation = activation_of(parser);
    if (test != NULL)
        branch_on(activation, test, MOST_MERGES_UNDONE);
    else
        go_to(activation, &activation->survey->blocks[target->index]);
    parser->ended = true;
}

static const SurveyBlock *case_target(const SurveyBlock *block, const Node *choice, int32_t key)
{
    uint32_t chosen = 0;
    while (chosen + 1 < block->successors.count && choice->keys[chosen] != key)
        chosen++;
    return block->successors.items[chosen];
}

// As with the second switch that javac makes of one on a string.
static bool is_constant_on_each_path(const Activation *activation, const Node *key)
{
    bool constant = value_is_freshly_merged(activation, key);
    for (uint32_t i = 0; constant && i < key->input_count; i++)
        constant = node_is_constant(key->inputs[i]);
    return constant;
}

// What follows a switch must wait for the key, since its operands lie where the table says. What follows a
// test can run ahead on the processor's guess. So the commonest cases get tests. Returns how many did.
static uint32_t test_common_cases(Activation *activation, const Node *choice)
{
    enum { MOST_TESTS = 4 };
    Parser *parser = &activation->parser;
    Builder *builder = activation->builder;
    const SurveyBlock *block = activation->block;
    bool *tested = ARENA_NEW(parser->graph->arena, bool, block->successors.count);
    float runs_left = (float)block->count;
    for (uint32_t count = 0;; count++) {
        uint32_t best = 0;
        float best_runs = 0;
        for (uint32_t i = 0; i + 1 < block->successors.count; i++) {
            float runs =
                (float)block->successors.items[i]->count / (float)block->successors.items[i]->ways_in;
            if (!tested[i] && runs > best_runs) {
                best = i;
                best_runs = runs;
            }
        }
        bool is_short = block->successors.count <= MOST_TESTS + 1;
        if (count == MOST_TESTS || best_runs == 0 || (best_runs < 0.3F * runs_left && !is_short))
            return count;
        Node *test = parser_node(parser, OP_if_ieq, KIND_NONE, choice->inputs[0],
                                 node_int(parser->graph, choice->keys[best]), NULL);
        float share = best_runs / fmaxf(runs_left, best_runs + 1);
        float frequency = builder->block->frequency;
        const Path *others = path_split(builder, test, frequency * share, frequency * (1 - share));
        go_to(activation, block->successors.items[best]);
        path_resume(builder, others);
        tested[best] = true;
        runs_left -= best_runs;
    }
}

static void add_switch(Activation *activation, Node *choice)
{
    Builder *builder = activation->builder;
    const SurveyBlock *block = activation->block;
    Block *from = builder->block;
    Block **ways = ARENA_NEW(builder->graph->arena, Block *, activation->parser.flow->block_count);
    block_append(from, choice);
    for (uint32_t i = 0; i < block->successors.count; i++) {
        const SurveyBlock *target = block->successors.items[i];
        Block **way = &ways[target->flow->index];
        if (*way != NULL) {
            block_add_successor(builder->graph, from, *way);
            continue;
        }
        builder->block = *way = block_after(builder, from, frequency_towards(activation, target));
        go_to(activation, target);
        builder->block = from;
    }
}

void branch_by_key(Parser *parser, Node *choice)
{
    Activation *activation = activation_of(parser);
    const SurveyBlock *block = activation->block;
    const Node *key = choice->inputs[0];
    if (node_is_constant(key))
        go_to(activation, case_target(block, choice, key->constant.i));
    else if (is_constant_on_each_path(activation, key))
        thread_test(activation, choice, 0);
    else if (test_common_cases(activation, choice) == block->successors.count - 1)
        go_to(activation, block->successors.items[block->successors.count - 1]);
    else
        add_switch(activation, choice);
    parser->ended = true;
}
