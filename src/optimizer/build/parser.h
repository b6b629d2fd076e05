// Reads a block of bytecode and says what operations it means. What becomes of values, branches and calls is
// up to the rest of this folder: see ssa.h.
#pragma once

#include "classfile/flow.h"
#include "optimizer/build/binding.h"
#include "optimizer/graph.h"

// It is the first member of an Activation.
typedef struct {
    Graph *graph;
    Method *method;
    const Flow *flow;
    FlowBlock *block;
    Instruction instruction;
    uint16_t scope;
    bool ended; // control cannot reach the next instruction
    // As in a frame, a long or a double is followed by an empty slot.
    Node **stack;
    uint32_t depth;
    uint32_t depth_before; // the instruction
} Parser;

// Parses `parser->block` until control leaves it.
void parse_block(Parser *parser);

void parser_push(Parser *parser, Node *value);
Node *parser_pop(Parser *parser);
// Adds an operation at the instruction in hand.
Node *parser_add(Parser *parser, Operation operation, char kind, Node *a, Node *b, Node *c);
Node *parser_add_bound(Parser *parser, Binding binding, char kind, Node *a, Node *b);
Node *parser_node(const Parser *parser, Operation operation, char kind, Node *a, Node *b, Node *c);

// The instruction in hand cannot be bound without work that a program could notice, such as loading a class.
// So the optimised code ends here, and leaves it to the interpreter.
void parser_leave_unlinked(Parser *parser);
// Whether the method in hand may use `class` without a check that it is initialised.
bool parser_is_sure_of(const Parser *parser, const Class *class);
// Whether a use of `class` can be bound now.
bool parser_may_use(const Parser *parser, const Class *class);
// Of the invoke in hand: how many slots it pops.
uint32_t parser_call_shape(const Parser *parser, char *result_kind);
