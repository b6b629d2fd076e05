// Works out bounds for ints.
#include "optimizer/build/bounds.h"

#include "optimizer/build/values.h"
#include "runtime/class.h"

Bounds bounds_of_type(char type)
{
    return type == 'Z'   ? (Bounds){0, 1}
           : type == 'B' ? (Bounds){INT8_MIN, INT8_MAX}
           : type == 'C' ? (Bounds){0, UINT16_MAX}
           : type == 'S' ? (Bounds){INT16_MIN, INT16_MAX}
                         : ANY_INT;
}

// Arithmetic that may wrap round can give anything.
static Bounds unless_wrapping(int64_t least, int64_t most)
{
    return least >= INT32_MIN && most <= INT32_MAX ? (Bounds){(int32_t)least, (int32_t)most} : ANY_INT;
}

static Bounds bounds_of_arithmetic(Operation operation, Bounds a, Bounds b)
{
    bool shift_is_known = b.least == b.most;
    int shift = b.least & 31;
    switch (operation) {
    case OP_iadd:
        return unless_wrapping((int64_t)a.least + b.least, (int64_t)a.most + b.most);
    case OP_isub:
        return unless_wrapping((int64_t)a.least - b.most, (int64_t)a.most - b.least);
    case OP_iand:
        return b.least >= 0 ? (Bounds){0, b.most} : a.least >= 0 ? (Bounds){0, a.most} : ANY_INT;
    case OP_ior:
    case OP_ixor:
        return a.least < 0 || b.least < 0
                   ? ANY_INT
                   : (Bounds){0, (int32_t)(UINT32_MAX >> __builtin_clz(a.most | b.most | 1))};
    case OP_ishl:
        return shift_is_known
                   ? unless_wrapping(a.least * ((int64_t)1 << shift), a.most * ((int64_t)1 << shift))
                   : ANY_INT;
    case OP_iushr:
        if (a.least < 0)
            return shift_is_known ? unless_wrapping(0, UINT32_MAX >> shift) : ANY_INT;
        __attribute__((fallthrough));
    case OP_ishr:
        return shift_is_known ? (Bounds){a.least >> shift, a.most >> shift} : bounds_union(a, (Bounds){0, 0});
    case OP_imin:
        return (Bounds){MIN(a.least, b.least), MIN(a.most, b.most)};
    case OP_imax:
        return (Bounds){MAX(a.least, b.least), MAX(a.most, b.most)};
    default:
        return ANY_INT;
    }
}

Bounds bounds_of_result(const Node *node)
{
    switch (node->operation) {
    case OP_get_b:
        return bounds_of_type(((const Field *)node->location)->descriptor->text[0]);
    case OP_i2b:
    case OP_load_b:
    case OP_peek_b:
        return bounds_of_type('B');
    case OP_i2s:
    case OP_get_s:
    case OP_load_s:
    case OP_peek_s:
        return bounds_of_type('S');
    case OP_i2c:
    case OP_get_c:
    case OP_load_c:
    case OP_peek_c:
    case OP_string_char_at:
        return bounds_of_type('C');
    case OP_array_length:
    case OP_string_length:
        return (Bounds){0, INT32_MAX};
    case OP_string_equals:
    case OP_swap_if_i:
    case OP_swap_if_j:
    case OP_swap_if_r:
        return bounds_of_type('Z');
    default:
        if (node_is_instance_test(node))
            return bounds_of_type('Z');
        return operation_is(node->operation, PURE) && node->input_count == 2
                   ? bounds_of_arithmetic(node->operation, node->inputs[0]->bounds, node->inputs[1]->bounds)
                   : node->bounds;
    }
}

bool bounds_make_needless(const Node *node, Bounds input)
{
    if (node->operation == OP_i2b || node->operation == OP_i2c || node->operation == OP_i2s)
        return bounds_within(input, bounds_of_result(node));
    if (node->operation != OP_iand || !node_is_constant(node->inputs[1]))
        return false;
    int32_t mask = node->inputs[1]->constant.i;
    return (mask & (mask + 1)) == 0 && bounds_within(input, (Bounds){0, mask});
}

static bool keep_between(Bounds *bounds, int64_t least, int64_t most)
{
    least = MAX(least, bounds->least);
    most = MIN(most, bounds->most);
    if (least <= most)
        *bounds = (Bounds){(int32_t)least, (int32_t)most};
    return least <= most;
}

// Bounds cannot have a hole, so they lose a value only at one of their ends.
static bool keep_apart(Bounds *bounds, Bounds other)
{
    return other.least != other.most ||
           keep_between(bounds, (int64_t)bounds->least + (bounds->least == other.least),
                        (int64_t)bounds->most - (bounds->most == other.least));
}

bool bounds_narrow(Operation test, bool holds, Bounds *a, Bounds *b)
{
    if (test == OP_if_ilt && holds)
        return keep_between(a, INT32_MIN, b->most - (int64_t)1) &&
               keep_between(b, a->least + (int64_t)1, INT32_MAX);
    if (test == OP_if_ilt)
        return keep_between(a, b->least, INT32_MAX) && keep_between(b, INT32_MIN, a->most);
    if (holds)
        return keep_between(a, b->least, b->most) && keep_between(b, a->least, a->most);
    return keep_apart(a, *b) && keep_apart(b, *a);
}
