// Takes out of a graph what is redundant or unused.
#include "optimizer/build/fold.h"
#include "optimizer/passes/passes.h"

static void update_inputs(Graph *graph, Node *node)
{
    for (uint32_t i = 0; i < node->input_count; i++)
        node->inputs[i] = node_current(node->inputs[i]);
    for (FrameState *state = node->state; state != NULL && state->visit != graph->visit;
         state = state->caller) {
        state->visit = graph->visit;
        for (uint32_t i = 0; i < state->value_count; i++)
            state->values[i] = node_current(state->values[i]);
    }
}

static void update_all_inputs(Graph *graph)
{
    graph->visit++;
    FOR_EACH_BLOCK (block, graph) {
        FOR_EACH_PHI (phi, block)
            update_inputs(graph, phi);
        FOR_EACH_NODE (node, block)
            update_inputs(graph, node);
    }
}

// NULL if the phi has several values besides itself.
static Node *only_value(const Node *phi)
{
    Node *only = NULL;
    for (uint32_t i = 0; i < phi->input_count; i++) {
        Node *input = node_current(phi->inputs[i]);
        if (input != phi && only != NULL && !node_same_value(input, only))
            return NULL;
        only = input != phi ? input : only;
    }
    return only;
}

static void remove_unreached_blocks(Graph *graph)
{
    uint32_t count = 0;
    FOR_EACH_BLOCK (block, graph) {
        if (count == 0 || block->predecessors.count > 0) {
            block->index = count;
            graph->blocks.items[count++] = block;
        }
    }
    graph->blocks.count = count;
}

void remove_redundant_phis(Graph *graph)
{
    remove_unreached_blocks(graph);
    for (bool changed = true; changed;) {
        changed = false;
        FOR_EACH_BLOCK (block, graph) {
            for (Node **link = &block->phis; *link != NULL;) {
                Node *phi = *link;
                phi->replacement = only_value(phi);
                changed |= phi->replacement != NULL;
                if (phi->replacement != NULL)
                    *link = phi->next;
                else
                    link = &phi->next;
            }
        }
    }
    update_all_inputs(graph);
}

static bool folds_away(Graph *graph, Node *node)
{
    if (!operation_is(node->operation, PURE | FAULTS))
        return false;
    Node *value = fold_node(graph, node);
    if (operation_is(node->operation, BRANCHES))
        return value != NULL && node->state != NULL && value->constant.i == 0;
    node->replacement = value;
    return value != NULL;
}

void settle_constants(Graph *graph)
{
    FOR_EACH_BLOCK (block, graph) {
        FOR_EACH_TAKEN_NODE (node, block) {
            for (uint32_t i = 0; i < node->input_count; i++)
                node->inputs[i] = node_current(node->inputs[i]);
            if (folds_away(graph, node))
                continue;
            for (unsigned i = 0; i < node->input_count; i++) {
                if (node_input_needs_slot(node, i))
                    block_append(block, node->inputs[i] = node_move(graph, node->inputs[i], 0));
            }
            block_append(block, node);
        }
    }
    update_all_inputs(graph);
}

// On x86-64 these fences only restrain the optimiser, which has run by now.
static bool is_needless(const Node *node)
{
#ifdef __x86_64__
    if (node->operation == OP_acquire_fence || node->operation == OP_release_fence)
        return true;
#endif
    return node->operation == OP_loop_entry;
}

static bool matters_only_for_its_value(const Node *node)
{
    if (node->kind == '\0')
        return false;
    if (node->operation == OP_new)
        return true;
    return node->cannot_fault || !operation_is(node->operation, FAULTS | CALLS_OUT | WRITES);
}

typedef struct {
    Graph *graph;
    Node **nodes;
    uint32_t count;
} Worklist;

static void add_use(Worklist *work, Node *value)
{
    if (value->uses++ == 0 && !node_is_constant(value) &&
        (value->operation == OP_phi || matters_only_for_its_value(value)))
        work->nodes[work->count++] = value;
}

static void use_inputs(Worklist *work, const Node *node)
{
    for (uint32_t i = 0; i < node->input_count; i++)
        add_use(work, node->inputs[i]);
    for (FrameState *state = node->state; state != NULL && state->visit != work->graph->visit;
         state = state->caller) {
        state->visit = work->graph->visit;
        for (uint32_t i = 0; i < state->value_count; i++)
            add_use(work, state->values[i]);
    }
}

static void count_uses(Graph *graph)
{
    Worklist work = {graph, ARENA_NEW(graph->arena, Node *, graph->node_count), 0};
    graph->visit++;
    FOR_EACH_BLOCK (block, graph) {
        FOR_EACH_NODE (node, block) {
            if (!is_needless(node) && !matters_only_for_its_value(node))
                use_inputs(&work, node);
        }
    }
    while (work.count > 0)
        use_inputs(&work, work.nodes[--work.count]);
}

// A read of a field looks for null whether or not it must. So it can do the work of a check just before it,
// as when a getter has been inlined, if it throws from the check's place.
static bool hands_over_null_check(const Node *check, Node *next)
{
    if (check->operation != OP_check_null || next == NULL || !next->cannot_fault ||
        next->inputs[0] != check->inputs[0] || next->uses == 0)
        return false;
    next->scope = check->scope;
    next->bci = check->bci;
    next->state = check->state;
    next->cannot_fault = false;
    check->inputs[0]->uses--;
    return true;
}

void remove_dead_nodes(Graph *graph)
{
    count_uses(graph);
    FOR_EACH_BLOCK (block, graph) {
        for (Node **link = &block->phis; *link != NULL;) {
            if ((*link)->uses == 0)
                *link = (*link)->next;
            else
                link = &(*link)->next;
        }
        FOR_EACH_TAKEN_NODE (node, block) {
            if (!is_needless(node) && (node->uses > 0 || !matters_only_for_its_value(node)) &&
                !hands_over_null_check(node, node->next))
                block_append(block, node);
        }
        if (block->successors.count == 1)
            block_append(block, node_new(graph, OP_jump, '\0', NULL, NULL, NULL));
    }
}
