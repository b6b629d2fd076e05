// Adds the moves that bring values to the slots of phis and of arguments.
#include "classfile/descriptor.h"
#include "optimizer/passes/liveness.h"

// The move takes over the use that `value` had.
static void move_arguments(Graph *graph, Block *block, Node *call)
{
    uint32_t slot = graph->outgoing_slot;
    call->immediates[1] = slot * sizeof(Slot);
    for (uint32_t i = 0; i < call->input_count; slot += kind_slots(call->inputs[i++]->kind)) {
        if (!node_is_in_slot(call->inputs[i], slot))
            block_append(block, node_move(graph, call->inputs[i], slot));
    }
}

static bool is_still_read(Node *const *moves, uint32_t count, uint32_t slot)
{
    for (uint32_t i = 0; i < count; i++) {
        if (node_is_in_slot(moves[i]->inputs[0], slot))
            return true;
    }
    return false;
}

// The moves take effect all at once, so each waits until its slot's old value has been read.
static void move_to_phis(Graph *graph, Block *block)
{
    const Block *target = block->successors.items[0];
    uint32_t place = block_place_among_predecessors(block, target);
    LIST(Node *) pending = {0};
    FOR_EACH_PHI (phi, target) {
        if (!node_is_in_slot(phi->inputs[place], phi->slot))
            LIST_ADD_IN(graph->arena, pending) = node_move(graph, phi->inputs[place], phi->slot);
    }
    Node **moves = pending.items;
    for (uint32_t count = pending.count; count > 0;) {
        uint32_t ready = 0;
        while (ready < count && is_still_read(moves, count, moves[ready]->slot))
            ready++;
        if (ready < count) {
            block_append(block, moves[ready]);
            moves[ready] = moves[--count];
        } else {
            // Only cycles are left.
            moves[0]->inputs[0] = node_move(graph, moves[0]->inputs[0], graph->outgoing_slot);
            block_append(block, moves[0]->inputs[0]);
        }
    }
}

void add_moves(Graph *graph)
{
    FOR_EACH_BLOCK (block, graph) {
        FOR_EACH_TAKEN_NODE (node, block) {
            if (node_takes_arguments(node))
                move_arguments(graph, block, node);
            else if (node->operation == OP_jump && block->successors.items[0]->phis != NULL)
                move_to_phis(graph, block);
            block_append(block, node);
        }
    }
}
