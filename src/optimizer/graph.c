// Makes nodes and blocks.
#include "optimizer/graph.h"

#include <string.h>

Block *block_new(Graph *graph)
{
    Block *block = ARENA_NEW(graph->arena, Block, 1);
    block->index = graph->blocks.count;
    return LIST_ADD_IN(graph->arena, graph->blocks) = block;
}

void block_append(Block *block, Node *node)
{
    *(block->last == NULL ? &block->first : &block->last->next) = node;
    block->last = node;
    node->next = NULL;
    node->block = block;
}

void block_add_successor(Graph *graph, Block *block, Block *successor)
{
    LIST_ADD_IN(graph->arena, block->successors) = successor;
}

Node *node_new(Graph *graph, Operation operation, char kind, Node *a, Node *b, Node *c)
{
    Node *node = ARENA_NEW(graph->arena, Node, 1);
    node->operation = operation;
    node->kind = kind;
    node->bounds = ANY_INT;
    node->inputs = node->own_inputs;
    node->inputs[0] = a;
    node->inputs[1] = b;
    node->inputs[2] = c;
    node->input_count = (a != NULL) + (b != NULL) + (c != NULL);
    node->id = graph->node_count++;
    return node;
}

Node *node_constant(Graph *graph, char kind, Slot value)
{
    Node *node = node_new(graph, OP_constant, kind, NULL, NULL, NULL);
    node->constant.j = kind == 'J' || kind == 'D' ? value.j : value.ref;
    if (kind == 'I')
        node->bounds = (Bounds){value.i, value.i};
    return node;
}

Node *node_int(Graph *graph, int32_t value)
{
    return node_constant(graph, 'I', (Slot){.i = value});
}

Node *node_reference(Graph *graph, Ref value)
{
    return node_constant(graph, 'A', (Slot){.ref = value});
}

Node *node_in_slot(Graph *graph, char kind, uint32_t slot)
{
    Node *node = node_new(graph, OP_in_slot, kind, NULL, NULL, NULL);
    node->slot = slot;
    return node;
}

Operation operation_for_kind(Operation first, char kind)
{
    return first + (kind == 'J' ? 1 : kind == 'F' ? 2 : kind == 'D' ? 3 : 0);
}

Node *node_move(Graph *graph, Node *value, uint32_t slot)
{
    Node *move = node_new(graph, operation_for_kind(OP_move_i, value->kind), value->kind, value, NULL, NULL);
    move->slot = slot;
    return move;
}

static Node *integer_like(Graph *graph, const Node *model, int64_t value)
{
    return node_constant(graph, model->kind, (Slot){.j = value});
}

// With l = ceil(log2 d), an N-bit a / d is (a * m >> (N - 1 + l)), plus 1 if a is negative, where
// m = 2^(N - 1 + l) / d + 1. That is Granlund and Montgomery's method.
static void divide_by_constant(Graph *graph, Node *node)
{
    Node *divisor = node->inputs[1];
    uint64_t d = node_integer(divisor);
    int log = 64 - __builtin_clzll(d - 1);
    if (node->kind == 'I') {
        node->operation = node->operation == OP_idiv ? OP_idiv_by : OP_irem_by;
        node->input_count = 1;
        node->immediates[0] = ((uint64_t)1 << (31 + log)) / d + 1;
        node->immediates[1] = 31 + log;
        node->immediates[2] = d;
    } else {
        node->operation = node->operation == OP_ldiv ? OP_ldiv_by : OP_lrem_by;
        node->input_count = operation_info[node->operation].input_count;
        node->inputs[1] =
            integer_like(graph, divisor, (int64_t)(((unsigned __int128)1 << (63 + log)) / d + 1));
        node->inputs[2] = divisor;
        node->immediates[0] = log - 1;
    }
}

void node_canonicalize(Graph *graph, Node *node)
{
    if (node->input_count != 2 || operation_info[node->operation].input_count != 2)
        return;
    Node *a = node->inputs[0];
    Node *b = node->inputs[1];
    bool orders = node->operation == OP_if_ilt || node->operation == OP_if_ige ||
                  node->operation == OP_if_llt || node->operation == OP_if_lge;
    if (node_is_constant(a) && !node_is_constant(b)) {
        if (operation_is(node->operation, COMMUTES)) {
            node->inputs[0] = b;
            node->inputs[1] = b = a;
        } else if (orders && node_integer(a) != (a->kind == 'J' ? INT64_MAX : INT32_MAX)) {
            node->operation = operation_opposite(node->operation);
            node->inputs[0] = b;
            node->inputs[1] = b = integer_like(graph, a, node_integer(a) + 1);
        }
    }
    if (!node_is_constant(b))
        return;
    switch (node->operation) {
    case OP_if_ieq:
    case OP_if_ine:
        if (b->constant.i == 0) {
            node->operation = node->operation == OP_if_ieq ? OP_if_zero : OP_if_nonzero;
            node->input_count = 1;
        }
        break;
    case OP_isub:
    case OP_lsub:
        node->operation = node->operation == OP_isub ? OP_iadd : OP_ladd;
        node->inputs[1] = integer_like(graph, b, -node_integer(b));
        break;
    case OP_idiv:
    case OP_irem:
    case OP_ldiv:
    case OP_lrem:
        if (node_integer(b) > 1)
            divide_by_constant(graph, node);
        break;
    default:
        break;
    }
}

bool node_input_needs_slot(const Node *node, unsigned input)
{
    const OperationInfo *info = &operation_info[node->operation];
    return input < info->input_count && node_is_constant(node->inputs[input]) &&
           !(info->input_sources[input] & 1 << FROM_CONSTANT);
}

uint32_t graph_encode_references(Graph *graph, const uint32_t *bits, uint32_t slot_count)
{
    uint32_t word_count = (slot_count + 31) / 32;
    while (word_count > 1 && bits[word_count - 1] == 0)
        word_count--;
    if (word_count == 1 && bits[0] >> 31 == 0)
        return bits[0] << 1 | 1;
    uint32_t *words = widen(graph->last_references);
    if (words == NULL || words[0] != word_count || memcmp(words + 1, bits, word_count * sizeof *bits) != 0) {
        words = ARENA_NEW(&graph->method->class->loader->arena, uint32_t, word_count + 1);
        words[0] = word_count;
        memcpy(words + 1, bits, word_count * sizeof *bits);
        graph->last_references = narrow(words);
    }
    return graph->last_references;
}

bool block_dominates(const Block *dominator, const Block *block)
{
    while (block->dominator_depth > dominator->dominator_depth)
        block = block->dominator;
    return block == dominator;
}
