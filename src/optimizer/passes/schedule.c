// In `a[i++]`, the new i is computed while the old one is still needed, so the two cannot share a slot, and
// the loop pays for a move. This pass computes such a value after the last use of the one that it replaces.
#include "optimizer/passes/passes.h"

enum { MOST_NODES_PASSED = 32 };

static bool node_needs(const Node *node, const Node *value)
{
    for (uint32_t i = 0; i < node->input_count; i++) {
        if (node->inputs[i] == value)
            return true;
    }
    return node_state_has(node, value);
}

// Returns the node after which `node` should come, or NULL.
static Node *better_place(const Node *node, const Node *replaced)
{
    Node *last_use = NULL;
    Node *later = node->next;
    for (int left = MOST_NODES_PASSED; later != NULL && later->next != NULL && left > 0;
         later = later->next, left--) {
        if (node_needs(later, node))
            break;
        if (node_needs(later, replaced))
            last_use = later;
    }
    return last_use;
}

static bool only_feeds_next(const Node *node)
{
    return operation_is(node->operation, PURE) && node->uses == 1 && node->next->input_count > 0 &&
           node->next->inputs[0] == node;
}

// What only feeds a node moves with it, and so still passes through the accumulator.
static void schedule_block(Block *block, const Node **replaces)
{
    Node **chain = &block->first;
    for (Node **link = chain; (*link)->next != NULL;) {
        Node *node = *link;
        Node *place = operation_is(node->operation, PURE) && replaces[node->id] != NULL
                          ? better_place(node, replaces[node->id])
                          : NULL;
        replaces[node->id] = NULL;
        if (place != NULL) {
            Node *first = *chain;
            *chain = node->next;
            node->next = place->next;
            place->next = first;
            link = chain;
        } else {
            link = &node->next;
            chain = only_feeds_next(node) ? chain : link;
        }
    }
}

void schedule_updates(Graph *graph)
{
    const Node **replaces = ARENA_NEW(graph->arena, const Node *, graph->node_count); // by Node.id
    FOR_EACH_BLOCK (block, graph) {
        FOR_EACH_PHI (phi, block) {
            for (uint32_t i = block->heads_loop; i < phi->input_count; i++) {
                Node *update = phi->inputs[i];
                if (operation_is(update->operation, PURE))
                    replaces[update->id] = block->heads_loop ? phi : update->inputs[0];
            }
        }
    }
    FOR_EACH_BLOCK (block, graph)
        schedule_block(block, replaces);
}
