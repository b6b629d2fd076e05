// Compares values, and makes phis and argument lists.
#include "optimizer/build/values.h"

Computation node_computation(const Node *node)
{
    Computation computation = {node->operation, {node->immediates[0], node->immediates[1]}, {NULL}};
    for (unsigned i = 0; i < node->input_count; i++)
        computation.inputs[i] = node->inputs[i];
    return computation;
}

bool computation_equals(const Computation *first, const Computation *second)
{
    if (first->operation != second->operation || first->immediates[0] != second->immediates[0] ||
        first->immediates[1] != second->immediates[1])
        return false;
    for (int i = 0; i < MAX_INPUTS && first->inputs[i] != NULL; i++) {
        if (!node_same_value(first->inputs[i], second->inputs[i]))
            return false;
    }
    return true;
}

void block_link(Graph *graph, Block *from, Block *to)
{
    block_add_successor(graph, from, to);
    LIST_ADD_IN(graph->arena, to->predecessors) = from;
}

Node *phi_new(Graph *graph, Block *block, char kind)
{
    Node *phi = node_new(graph, OP_phi, kind, NULL, NULL, NULL);
    phi->phi.capacity = MAX_INPUTS;
    phi->block = block;
    phi->next = block->phis;
    return block->phis = phi;
}

void phi_add_input(Graph *graph, Node *phi, Node *input)
{
    if (phi->input_count == phi->phi.capacity) {
        size_t capacity;
        phi->inputs = list_grow_in(graph->arena, phi->inputs, phi->input_count, &capacity, sizeof(Node *));
        phi->phi.capacity = capacity;
    }
    phi->inputs[phi->input_count++] = input;
}

void node_set_arguments(Graph *graph, Node *node, Node *const *slots, uint32_t slot_count)
{
    node->inputs = ARENA_NEW(graph->arena, Node *, slot_count + 1);
    for (uint32_t i = 0; i < slot_count; i++) {
        if (slots[i] != NULL)
            node->inputs[node->input_count++] = slots[i];
    }
}
