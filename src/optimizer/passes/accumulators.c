// Lets operations read the latest result of a type from its accumulator. A value that is read only from there
// is never written to its slot.
#include "optimizer/passes/passes.h"

#include <string.h>

enum { ACCUMULATOR_COUNT = 4 };

typedef struct {
    Node *held[ACCUMULATOR_COUNT];
} Accumulators;

static Node **holder(Accumulators *accumulators, const Node *value)
{
    return &accumulators->held[operation_for_kind(0, value->kind)];
}

static void read_inputs(Accumulators *accumulators, Node *node)
{
    const OperationInfo *info = &operation_info[node->operation];
    if ((info->flags & COMMUTES) && *holder(accumulators, node->inputs[1]) == node->inputs[1] &&
        !node_is_constant(node->inputs[0])) {
        Node *second = node->inputs[1];
        node->inputs[1] = node->inputs[0];
        node->inputs[0] = second;
    }
    Accumulators unread = *accumulators;
    for (unsigned i = 0; i < info->input_count; i++) {
        Node *input = node->inputs[i];
        if (*holder(&unread, input) == input && (info->input_sources[i] & 1 << FROM_ACCUMULATOR)) {
            *holder(&unread, input) = NULL;
            node->accumulator_inputs |= 1 << i;
            input->accumulator_only = --input->uses == 0;
        }
    }
}

static void follow_node(Accumulators *accumulators, Node *node)
{
    if (node->operation >= OP_constant)
        return;
    read_inputs(accumulators, node);
    if (node_flags(node) & (CALLS_OUT | CLOBBERS))
        memset(accumulators, 0, sizeof *accumulators);
    if (node->kind != '\0' && !operation_is(node->operation, KEEPS)) {
        *holder(accumulators, node) = node;
        node->accumulator_only = node->uses == 0;
    }
}

// A branch backwards polls for a safepoint, which empties the accumulators and looks at the slots.
static bool may_poll(const Block *block)
{
    for (uint32_t i = 0; i < block->successors.count; i++) {
        if (block->successors.items[i]->index <= block->index)
            return true;
    }
    return false;
}

void use_accumulators(Graph *graph)
{
    Accumulators *at_end = ARENA_NEW(graph->arena, Accumulators, graph->blocks.count);
    FOR_EACH_BLOCK (block, graph) {
        if (block->predecessors.count == 1)
            at_end[block->index] = at_end[block->predecessors.items[0]->index];
        FOR_EACH_NODE (node, block)
            follow_node(&at_end[block->index], node);
        if (may_poll(block))
            at_end[block->index] = (Accumulators){0};
    }
}
