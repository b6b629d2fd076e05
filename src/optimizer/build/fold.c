// Constant folding and algebra.
#include "optimizer/build/fold.h"

#include "runtime/jdk/jdk.h"
#include "runtime/object.h"

static bool is_integer(const Node *node, int64_t value)
{
    return node_is_constant(node) && node_integer(node) == value;
}

static Node *fold_constants(Graph *graph, const Node *node)
{
    Slot inputs[MAX_INPUTS];
    for (unsigned i = 0; i < node->input_count; i++) {
        if (!node_is_constant(node->inputs[i]))
            return NULL;
        inputs[i] = node->inputs[i]->constant;
    }
    char kind = (char)(operation_is(node->operation, BRANCHES) ? 'I' : node->kind);
    return node_constant(graph, kind, operation_fold(node->operation, inputs, node->immediates));
}

// A test of `compare(a, b)` against zero is a test of a against b.
static void test_operands_directly(Graph *graph, Node *test)
{
    const Node *comparison = test->inputs[0];
    if (comparison->operation != OP_icmp && comparison->operation != OP_lcmp)
        return;
    bool opposite = operation_is(test->operation, OPPOSITE);
    bool orders = test->input_count == 2;
    bool or_equal = orders && is_integer(test->inputs[1], 1);
    if (orders && !or_equal && !is_integer(test->inputs[1], 0))
        return;
    Operation equals = comparison->operation == OP_icmp ? OP_if_ieq : OP_if_leq;
    test->operation = equals + (orders ? OP_if_ilt - OP_if_ieq : 0) + (opposite != or_equal);
    test->input_count = 2;
    test->inputs[0] = comparison->inputs[or_equal];
    test->inputs[1] = comparison->inputs[!or_equal];
    node_canonicalize(graph, test);
}

static Node *fold_array_length(Graph *graph, const Node *array)
{
    if (node_is_constant(array))
        return array->constant.ref == 0 ? NULL : node_int(graph, array_length(array->constant.ref));
    return array->operation == OP_new_array ? array->inputs[0] : NULL;
}

static Node *fold_string_length(Graph *graph, const Node *string)
{
    if (!node_is_constant(string) || string->constant.ref == 0 ||
        object_class(string->constant.ref) != jdk.string_class)
        return NULL;
    Ref value = object_get_ref(string->constant.ref, STRING_VALUE_OFFSET);
    return node_int(graph,
                    array_length(value) >> OBJECT_FIELD(uint8_t, string->constant.ref, STRING_CODER_OFFSET));
}

static Node *fold_addition(Graph *graph, Node *node)
{
    Node *a = node->inputs[0];
    const Node *b = node->inputs[1];
    if (node_is_constant(b) && a->operation == node->operation && node_is_constant(a->inputs[1])) {
        Slot sum = {.j = node_integer(b) + node_integer(a->inputs[1])};
        node->inputs[0] = a->inputs[0];
        node->inputs[1] = node_constant(graph, node->kind, sum);
    }
    return is_integer(node->inputs[1], 0) ? node->inputs[0] : NULL;
}

Node *fold_node(Graph *graph, Node *node)
{
    node_canonicalize(graph, node);
    Node *constant = operation_is(node->operation, PURE) ? fold_constants(graph, node) : NULL;
    if (constant != NULL || node->input_count == 0)
        return constant;
    Node *a = node->inputs[0];
    const Node *b = node->input_count > 1 ? node->inputs[1] : NULL;
    switch (node->operation) {
    case OP_iadd:
    case OP_ladd:
        return fold_addition(graph, node);
    case OP_ior:
    case OP_lor:
    case OP_ixor:
    case OP_lxor:
    case OP_ishl:
    case OP_lshl:
    case OP_ishr:
    case OP_lshr:
    case OP_iushr:
    case OP_lushr:
        return is_integer(b, 0) ? a : NULL;
    case OP_imul:
    case OP_lmul:
        return is_integer(b, 1) ? a : NULL;
    case OP_iand:
    case OP_land:
        return is_integer(b, -1) ? a : NULL;
    case OP_l2i:
        return a->operation == OP_i2l ? a->inputs[0] : NULL;
    case OP_array_length:
        return fold_array_length(graph, a);
    case OP_string_length:
        return fold_string_length(graph, a);
    case OP_if_ieq:
    case OP_if_ine:
        return a == b ? node_int(graph, node->operation == OP_if_ieq) : NULL;
    case OP_if_zero:
    case OP_if_nonzero:
    case OP_if_ilt:
    case OP_if_ige:
        test_operands_directly(graph, node);
        return NULL;
    default:
        return NULL;
    }
}
