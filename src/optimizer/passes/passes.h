// The optimiser's passes over a graph that ssa_build has made, in the order in which they run. Until the
// layout, a block comes after all that lead to it, apart from the ends of a loop that it heads.
#pragma once

#include "optimizer/run/deoptimize.h"

// prune.c: also makes every input name its replacement.
void remove_redundant_phis(Graph *graph);
// escape.c: keeps the fields of objects that nothing else can see as plain values. Returns whether it found
// any.
bool dissolve_objects(Graph *graph);
// prune.c: folds what has become constant, and gives a slot to each constant that needs one.
void settle_constants(Graph *graph);
// loops.c
void hoist_invariants(Graph *graph);
// vectorize.c
void vectorize_loops(Graph *graph);
// prune.c: also counts each value's uses, and ends every block with an operation.
void remove_dead_nodes(Graph *graph);
// schedule.c
void schedule_updates(Graph *graph);
// slots.c: also says where the references are.
void assign_slots(Graph *graph);
// moves.c: for phis and arguments.
void add_moves(Graph *graph);
// layout.c
void lay_out_blocks(Graph *graph);
// accumulators.c
void use_accumulators(Graph *graph);

// check.c: aborts if the graph is ill-formed. It is `in_ssa_form` until moves write the slots of phis.
void check_graph(const Graph *graph, const char *pass, bool in_ssa_form);

#define FOR_EACH_NODE(node, block) for (Node *node = (block)->first; node != NULL; node = node->next)
#define FOR_EACH_PHI(phi, block) for (Node *phi = (block)->phis; phi != NULL; phi = phi->next)
#define FOR_EACH_BLOCK(block, graph)                                                                         \
    for (Block **block##_place = (graph)->blocks.items, *block;                                              \
         block##_place < (graph)->blocks.items + (graph)->blocks.count && (block = *block##_place) != NULL;  \
         block##_place++)

// Empties the block and returns its nodes, for a pass that appends those that it keeps.
static inline Node *block_take_nodes(Block *block)
{
    Node *first = block->first;
    block->first = block->last = NULL;
    return first;
}

#define FOR_EACH_TAKEN_NODE(node, block)                                                                     \
    for (Node *node = block_take_nodes(block), *node##_next;                                                 \
         node != NULL && (node##_next = node->next, true); node = node##_next)

static inline Node *node_current(Node *node)
{
    while (node->replacement != NULL)
        node = node->replacement;
    return node;
}

static inline bool node_state_has(const Node *node, const Node *wanted)
{
    FOR_EACH_STATE_VALUE (value, node) {
        if (value == wanted)
            return true;
    }
    return false;
}
