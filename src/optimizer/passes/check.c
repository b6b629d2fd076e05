// In a debug build, checks after each pass what the next may rely on.
#include "optimizer/passes/passes.h"

typedef struct {
    const Graph *graph;
    const char *pass;
    bool in_ssa_form;
    bool *defined; // by Node.id
} Check;

static void require(const Check *check, bool holds, const char *rule)
{
    const Method *method = check->graph->method;
    if (!holds)
        fatal("optimising %s.%s, after %s: %s", method->class->name->text, method->name->text, check->pass,
              rule);
}

static void check_value(const Check *check, Node *value, const Block *user)
{
    value = node_current(value);
    require(check, value->kind != '\0', "an input has no value");
    if (!check->in_ssa_form || !node_has_slot(value))
        return;
    require(check, check->defined[value->id], "a value is used before it is defined");
    require(check, block_dominates(value->block, user), "a value does not reach a use on every path");
}

static void check_node(const Check *check, const Node *node, const Block *block)
{
    const OperationInfo *info = &operation_info[node->operation];
    require(check, node->block == block, "a node names the wrong block");
    require(check,
            node->operation >= OP_constant || node_takes_arguments(node) ||
                node->input_count == info->input_count,
            "a node has the wrong number of inputs");
    require(check, node == block->last || !(info->flags & (ENDS | SWITCHES)),
            "a block goes on after its end");
    require(check, node == block->last || !(info->flags & BRANCHES) || node->state != NULL,
            "a test within a block has nowhere to go");
    for (uint32_t i = 0; i < node->input_count; i++)
        check_value(check, node->inputs[i], block);
    FOR_EACH_STATE_VALUE (value, node)
        check_value(check, value, block);
}

static bool leads_to(const Block *from, const Block *to)
{
    for (uint32_t i = 0; i < from->successors.count; i++) {
        if (from->successors.items[i] == to)
            return true;
    }
    return false;
}

static void check_ways_in(const Check *check, const Block *block)
{
    for (uint32_t i = 0; i < block->predecessors.count; i++) {
        const Block *from = block->predecessors.items[i];
        require(check, leads_to(from, block), "a predecessor does not lead to its block");
        require(check, from->index < block->index || (block->heads_loop && i > 0),
                "the blocks are out of order");
        FOR_EACH_PHI (phi, block) {
            require(check, phi->input_count == block->predecessors.count, "a phi lacks an input");
            check_value(check, phi->inputs[i], from);
        }
    }
}

void check_graph(const Graph *graph, const char *pass, bool in_ssa_form)
{
    Check check = {graph, pass, in_ssa_form, ARENA_NEW(graph->arena, bool, graph->node_count)};
    FOR_EACH_BLOCK (block, graph) {
        require(&check, graph->blocks.items[block->index] == block, "a block has the wrong index");
        require(&check, block->successors.count > 0 || operation_is(block->last->operation, ENDS),
                "control runs off the end of a block");
        FOR_EACH_PHI (phi, block)
            check.defined[phi->id] = true;
        FOR_EACH_NODE (node, block) {
            check_node(&check, node, block);
            check.defined[node->id] = true;
        }
    }
    FOR_EACH_BLOCK (block, graph) {
        if (in_ssa_form)
            check_ways_in(&check, block);
    }
}
