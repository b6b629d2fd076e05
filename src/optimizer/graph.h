// A method on its way from bytecode to code: blocks of nodes, each node one operation. It lives in a scratch
// arena. Optimising never collects, so a graph may hold references.
#pragma once

#include "optimizer/code.h"
#include "optimizer/emit/operation.h"
#include "util/list.h"

typedef struct Block Block;
typedef struct FrameState FrameState;

typedef struct {
    int32_t least;
    int32_t most;
} Bounds;

#define ANY_INT ((Bounds){INT32_MIN, INT32_MAX})

// An operation, and the value that it gives. Each field has one meaning. What only one pass needs, it keeps
// in a table of its own, by `id`.
typedef struct Node {
    struct Node *next;
    struct Node **inputs; // of a call: its arguments, which take no words; of a phi: one for each predecessor
    Block *block;
    FrameState *state;        // what the bytecode frames would hold, if this may have to rebuild them
    struct Node *replacement; // of a node that turned out to be redundant
    uint32_t id;              // below the graph's `node_count`
    uint16_t operation;
    uint16_t input_count;
    uint16_t scope;
    uint16_t bci;
    uint32_t immediates[3];
    // The operation says which of these it has.
    union {
        Slot constant;
        const int32_t *keys; // of a switch: one for each successor but the last, in order
        uintptr_t location;  // of a read or a write: its Field, or see element_location
        struct {
            uint32_t variable; // which of its maker's values it merges, until it has all its inputs
            uint32_t capacity; // of `inputs`
        } phi;
    };

    // What is known of the value and of the operation.
    Class *type;   // the value is null or of this class or a subclass; may be NULL
    Bounds bounds; // of an int
    char kind;     // see flow.h
    bool exact;    // not of a subclass
    bool non_null;
    bool was_compared; // so it may have narrower bounds in some blocks: see known_bounds
    bool cannot_fault;
    bool is_check;  // of a test that leaves the optimised code: it fails only for an error or a wrong guess
    bool steady;    // of a read: only a constructor writes the field. Of an array: its elements are @Stable.
    bool opaque;    // of a read or a write: nothing is to be concluded from it
    bool dissolves; // of a new object: see escape.c
    uint32_t uses;  // from remove_dead_nodes on

    // Where the value is kept, from assign_slots on.
    uint32_t slot;
    uint32_t references;        // see Site
    bool accumulator_only;      // it is never written to its slot
    uint8_t accumulator_inputs; // a bit for each input that is read from the accumulator

    struct Node *own_inputs[MAX_INPUTS];
} Node;

// A test's block has two successors, the one for a jump first. A test elsewhere in a block has a `state`, and
// jumps out of the optimised code.
struct Block {
    Node *first;
    Node *last;
    LIST(Block *) successors;
    uint32_t offset; // in words, once emitted
    bool emitted;
    bool heads_loop; // which is entered from its first predecessor alone
    uint16_t merged_in_scope;
    uint32_t index;
    Node *phis;
    LIST(Block *) predecessors;
    float frequency; // runs for each entry to the code
    uint32_t start;  // the position before its first node
    uint32_t dominator_depth;
    Block *dominator;
    const struct Path *merged_paths; // one for each predecessor
    const Block *loop_mark;          // the head of the loop in hand, if the block is part of it
};

typedef struct {
    Arena *arena;
    Method *method;
    uint32_t entry_bci;
    LIST(Block *) blocks; // in the order of the code, by the time it is emitted
    LIST(Scope) scopes;
    uint32_t node_count;
    uint32_t outgoing_slot; // where arguments go: past the frame's own slots and a header
    uint32_t frame_slots;
    uint32_t last_references;
    uint32_t visit; // see FrameState
    Node **dissolved;
    uint32_t dissolved_count;
} Graph;

Block *block_new(Graph *graph);
void block_append(Block *block, Node *node);
void block_add_successor(Graph *graph, Block *block, Block *successor);
// Whether every way to `block` passes through `dominator`.
bool block_dominates(const Block *dominator, const Block *block);

// Inputs that are NULL are absent.
Node *node_new(Graph *graph, Operation operation, char kind, Node *a, Node *b, Node *c);
Node *node_constant(Graph *graph, char kind, Slot value);
Node *node_int(Graph *graph, int32_t value);
Node *node_reference(Graph *graph, Ref value);
Node *node_in_slot(Graph *graph, char kind, uint32_t slot);
Node *node_move(Graph *graph, Node *value, uint32_t slot);

static inline bool node_is_constant(const Node *node)
{
    return node->operation == OP_constant;
}

static inline bool node_is_in_slot(const Node *value, uint32_t slot)
{
    return !node_is_constant(value) && value->slot == slot;
}

// Of an int or a long constant.
static inline int64_t node_integer(const Node *node)
{
    return node->kind == 'J' ? node->constant.j : node->constant.i;
}

// Picks, from a family whose members are in the order int, long, float, double, the one for a kind.
Operation operation_for_kind(Operation first, char kind);

// Rewrites an operation with a constant input into the form that has a handler, or a quicker one.
void node_canonicalize(Graph *graph, Node *node);
// Whether the input is a constant that the operation cannot take as one.
bool node_input_needs_slot(const Node *node, unsigned input);

// Turns bits for `slot_count` slots into a Site's `references`.
uint32_t graph_encode_references(Graph *graph, const uint32_t *bits, uint32_t slot_count);
