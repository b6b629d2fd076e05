// What the optimiser asks of nodes, and the nodes and links that only it makes.
#pragma once

#include "optimizer/graph.h"

// All that a value depends on, if it depends on nothing in memory.
typedef struct {
    Operation operation;
    uint32_t immediates[2];
    const Node *inputs[MAX_INPUTS];
} Computation;

Computation node_computation(const Node *node);
bool computation_equals(const Computation *first, const Computation *second);

void block_link(Graph *graph, Block *from, Block *to);
Node *phi_new(Graph *graph, Block *block, char kind);
void phi_add_input(Graph *graph, Node *phi, Node *input);
// From slots, in which a long or a double is followed by NULL.
void node_set_arguments(Graph *graph, Node *node, Node *const *slots, uint32_t slot_count);

static inline unsigned node_flags(const Node *node)
{
    return operation_info[node->operation].flags;
}

static inline bool node_same_value(const Node *first, const Node *second)
{
    return first == second || (node_is_constant(first) && node_is_constant(second) &&
                               first->kind == second->kind && first->constant.j == second->constant.j);
}

// A dissolved object has none, since it does not exist.
static inline bool node_has_slot(const Node *node)
{
    return node->kind != '\0' && !node_is_constant(node) && !node->dissolves;
}

static inline bool node_is_null(const Node *node)
{
    return node_is_constant(node) && node->kind == 'A' && node->constant.ref == 0;
}

static inline bool node_is_instance_test(const Node *node)
{
    return operation_is(node->operation, TESTS_TYPE) && node->kind == 'I';
}

static inline bool node_is_cast(const Node *node)
{
    return operation_is(node->operation, TESTS_TYPE) && node->kind != 'I';
}

static inline bool node_accesses_element(const Node *node)
{
    return operation_is(node->operation, INDEXES);
}

static inline bool node_takes_arguments(const Node *node)
{
    return operation_is(node->operation, RUNS_JAVA) || node->operation == OP_new_nested ||
           node->operation == OP_run_in_blocks;
}

// Whether running it again with the same inputs would change nothing and give the same.
static inline bool node_is_repeatable(const Node *node)
{
    unsigned flags = node_flags(node);
    return node->operation == OP_initialize || ((flags & (PURE | FAULTS | TESTS_TYPE)) &&
                                                !(flags & (READS | WRITES | CALLS_OUT | BRANCHES | ENDS)));
}

// A Node.location that no Field has.
static inline uintptr_t element_location(char type)
{
    return (uintptr_t)type;
}
