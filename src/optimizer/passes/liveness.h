// Where in a graph each value is still needed.
#pragma once

#include "optimizer/passes/passes.h"

// Nodes have even positions. A node reads at its position, and writes at the next.
typedef struct Range {
    struct Range *next; // a later one
    uint32_t from;
    uint32_t to; // not included
} Range;

// What is known of a node while slots are being chosen.
typedef struct {
    uint32_t position;
    uint32_t number; // of a value that needs a slot
    Range *range;
    Node *leader;  // of the group of values with which it shares a slot, unless it is that itself
    bool outgoing; // it is computed straight into the slot of an argument
} Lifetime;

typedef struct {
    Graph *graph;
    Lifetime *lifetimes; // by Node.id
    Node **values;       // by Lifetime.number: all that need a slot, in the order of their definitions
    uint32_t value_count;
    uint32_t word_count; // of a set of values
    uint64_t *live_in;   // a set for each block, without its phis
} Liveness;

// Numbers the values and gives each its ranges.
Liveness liveness_analyze(Graph *graph);

// Fills `live` with what is needed after the block's last node, the inputs that it gives to phis included.
void liveness_at_end(const Liveness *liveness, const Block *block, uint64_t *live);
// Turns what is needed after the node into what is needed before it.
void liveness_step_back(const Liveness *liveness, const Node *node, uint64_t *live);

// The block's nodes, the last first. They end with NULL.
Node **block_nodes_backwards(Graph *graph, const Block *block);
uint32_t block_place_among_predecessors(const Block *block, const Block *successor);

static inline Lifetime *lifetime(const Liveness *liveness, const Node *node)
{
    return &liveness->lifetimes[node->id];
}

#define FOR_EACH_LIVE(value, liveness, live)                                                                 \
    for (uint32_t word_ = 0; word_ < (liveness)->word_count; word_++)                                        \
        for (uint64_t rest_ = (live)[word_]; rest_ != 0; rest_ &= rest_ - 1)                                 \
            for (Node *value = (liveness)->values[64 * word_ + __builtin_ctzll(rest_)]; value != NULL;       \
                 value = NULL)
