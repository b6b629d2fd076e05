// Reads a block of bytecode and says what operations it means. Where values live, and what becomes of
// branches and calls, is up to the Form: quick.c for a method's first translation, ssa.c for the optimiser.
#pragma once

#include "classfile/flow.h"
#include "optimizer/build/binding.h"
#include "optimizer/graph.h"

typedef struct Parser Parser;

typedef struct {
    // Adds an operation, and returns its value, which need not be the same node.
    Node *(*append)(Parser *parser, Node *node);
    Node *(*load)(Parser *parser, uint32_t slot, char kind);
    void (*store)(Parser *parser, uint32_t slot, Node *value);
    // Before the top `count` slots of the stack are rearranged, and after.
    void (*before_shuffle)(Parser *parser, uint32_t count);
    void (*after_shuffle)(Parser *parser, uint32_t count);
    // The field is resolved and usable. `value` is NULL for a read.
    Node *(*access_field)(Parser *parser, const Field *field, Node *object, Node *value);
    // Takes `slot_count` slots off the stack as the node's arguments, and adds it.
    Node *(*pass_arguments)(Parser *parser, Node *node, uint32_t slot_count);
    void (*invoke)(Parser *parser);
    // These end the block. A NULL test always jumps.
    void (*branch)(Parser *parser, Node *test, FlowBlock *target);
    void (*select)(Parser *parser, Node *choice);
    void (*leave)(Parser *parser, Node *result);
    // Around each instruction; may be NULL.
    void (*before_instruction)(Parser *parser);
    void (*after_instruction)(Parser *parser);
} Form;

struct Parser {
    const Form *form;
    Graph *graph;
    Method *method;
    const Flow *flow;
    FlowBlock *block;
    Instruction instruction;
    uint16_t scope;
    bool peeks; // whether to resolve, where that goes unnoticed, what has not been resolved yet
    bool ended; // control cannot reach the next instruction
    // As in a frame, a long or a double is followed by an empty slot.
    Node **stack;
    uint32_t depth;
    uint32_t depth_before;    // the instruction
    uint32_t unchanged_depth; // no entry below this has been written since the form last set it
};

static inline void parser_note_change(Parser *parser, uint32_t position)
{
    parser->unchanged_depth = position < parser->unchanged_depth ? position : parser->unchanged_depth;
}

// Parses `parser->block` from `pc` until control leaves it.
void parse_block(Parser *parser, uint32_t pc);

void parser_push(Parser *parser, Node *value);
Node *parser_pop(Parser *parser);
// Adds an operation at the instruction in hand.
Node *parser_add(Parser *parser, Operation operation, char kind, Node *a, Node *b, Node *c);
Node *parser_add_bound(Parser *parser, Binding binding, char kind, Node *a, Node *b);
Node *parser_node(const Parser *parser, Operation operation, char kind, Node *a, Node *b, Node *c);

// What the instruction in hand names, or NULL if that takes work which must wait until it runs.
Field *parser_field(const Parser *parser);
Class *parser_class(const Parser *parser);
Method *parser_method(const Parser *parser);
Node *parser_constant(const Parser *parser);
// Whether the method in hand may use `class` without a check that it is initialised.
bool parser_is_sure_of(const Parser *parser, const Class *class);
// Whether a use of `class` can be bound now.
bool parser_may_use(const Parser *parser, const Class *class);
// Of the invoke in hand: how many slots it pops.
uint32_t parser_call_shape(const Parser *parser, char *result_kind);
