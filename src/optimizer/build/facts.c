// What is known at the end of the open block. A fact about values holds in all that its block dominates. What
// memory holds can change, so each path has its own list of that.
#include "optimizer/build/ssa.h"
#include "runtime/object.h"

enum { MOST_LOADS = 32 };

typedef struct Fact {
    struct Fact *next;
    const Block *block;
    Computation computation;
    Node *value;
} Fact;

static uint32_t bucket_of(const Computation *computation)
{
    uint64_t hash = computation->operation + ((uint64_t)computation->immediates[0] << 8);
    for (int i = 0; i < MAX_INPUTS && computation->inputs[i] != NULL; i++) {
        const Node *input = computation->inputs[i];
        hash = hash * 31 + (node_is_constant(input) ? (uint64_t)input->constant.j : (uintptr_t)input);
    }
    return (hash * 0x9e3779b97f4a7c15U >> 40) % FACT_BUCKETS;
}

static Node *find(const Builder *builder, Computation computation)
{
    for (const Fact *fact = builder->facts[bucket_of(&computation)]; fact != NULL; fact = fact->next) {
        if (computation_equals(&fact->computation, &computation) &&
            block_dominates(fact->block, builder->block))
            return fact->value;
    }
    return NULL;
}

static void add(Builder *builder, Computation computation, Node *value)
{
    Fact **bucket = &builder->facts[bucket_of(&computation)];
    Fact *fact = ARENA_NEW(builder->graph->arena, Fact, 1);
    *fact = (Fact){*bucket, builder->block, computation, value};
    *bucket = fact;
}

Node *fact_find(const Builder *builder, const Node *node)
{
    return find(builder, node_computation(node));
}

void fact_add(Builder *builder, const Node *node, Node *value)
{
    add(builder, node_computation(node), value);
}

bool known_non_null(const Builder *builder, Node *object)
{
    if (node_is_constant(object))
        return object->constant.ref != 0;
    return object->non_null || find(builder, (Computation){OP_check_null, .inputs = {object}}) != NULL;
}

void learn_non_null(Builder *builder, Node *object)
{
    if (!known_non_null(builder, object))
        add(builder, (Computation){OP_check_null, .inputs = {object}}, object);
}

Class *known_class(const Builder *builder, Node *object, bool *exact)
{
    if (node_is_constant(object)) {
        *exact = object->constant.ref != 0;
        return *exact ? object_class(object->constant.ref) : NULL;
    }
    const Node *learnt =
        object->exact ? NULL : find(builder, (Computation){OP_cast_class, .inputs = {object}});
    const Node *best = learnt != NULL ? learnt : object;
    *exact = best->exact;
    return best->type;
}

void learn_class(Builder *builder, Node *object, Class *class, bool exact)
{
    bool was_exact;
    const Class *known = known_class(builder, object, &was_exact);
    if (was_exact || (known != NULL && !exact && !class_is_assignable(class, known)))
        return;
    Node *description = node_reference(builder->graph, 0);
    description->type = class;
    description->exact = exact || class_is_leaf(class);
    add(builder, (Computation){OP_cast_class, .inputs = {object}}, description);
}

Bounds known_bounds(const Builder *builder, const Node *value)
{
    const Node *learnt =
        value->was_compared ? find(builder, (Computation){OP_if_within, .inputs = {value}}) : NULL;
    return (learnt != NULL ? learnt : value)->bounds;
}

static void learn_bounds(Builder *builder, Node *value, Bounds bounds)
{
    if (bounds_within(known_bounds(builder, value), bounds))
        return;
    Node *description = node_int(builder->graph, 0);
    description->bounds = bounds;
    value->was_compared = true;
    add(builder, (Computation){OP_if_within, .inputs = {value}}, description);
}

// A test and its opposite share one fact.
static Computation plain_test(const Node *test)
{
    Computation computation = node_computation(test);
    if (operation_is(test->operation, OPPOSITE))
        computation.operation = operation_opposite(test->operation);
    return computation;
}

// Finds the bounds that a test's operands have if it `holds`, or does not. Returns false if that cannot be.
static bool bounds_given(const Builder *builder, const Computation *test, bool holds, Bounds operands[2])
{
    operands[0] = operands[1] = ANY_INT;
    if (test->inputs[0]->kind != 'I')
        return true;
    operands[0] = known_bounds(builder, test->inputs[0]);
    operands[1] = test->inputs[1] != NULL ? known_bounds(builder, test->inputs[1]) : (Bounds){0, 0};
    return bounds_narrow(test->operation, holds, &operands[0], &operands[1]);
}

Node *known_outcome(const Builder *builder, const Node *test)
{
    Computation computation = plain_test(test);
    bool opposite = operation_is(test->operation, OPPOSITE);
    const Node *earlier = find(builder, computation);
    if (earlier != NULL)
        return node_int(builder->graph, earlier->constant.i != opposite);
    Bounds operands[2];
    if (!bounds_given(builder, &computation, true, operands))
        return node_int(builder->graph, opposite);
    if (!bounds_given(builder, &computation, false, operands))
        return node_int(builder->graph, !opposite);
    return NULL;
}

void learn_from_test(Builder *builder, const Node *test, bool holds)
{
    Computation computation = plain_test(test);
    holds ^= operation_is(test->operation, OPPOSITE);
    add(builder, computation, node_int(builder->graph, holds));
    Bounds operands[2];
    if (bounds_given(builder, &computation, holds, operands)) {
        for (unsigned i = 0; i < test->input_count; i++)
            learn_bounds(builder, test->inputs[i], operands[i]);
    }
    Node *subject = test->inputs[0];
    if (computation.operation == OP_if_zero && !holds) {
        if (subject->kind == 'A') {
            learn_non_null(builder, subject);
        } else if (node_is_instance_test(subject)) {
            learn_non_null(builder, subject->inputs[0]);
            learn_class(builder, subject->inputs[0], widen(subject->immediates[0]), false);
        }
    } else if (holds && (computation.operation == OP_if_class || computation.operation == OP_if_method)) {
        learn_non_null(builder, subject);
        if (computation.operation == OP_if_class)
            learn_class(builder, subject, widen(test->immediates[0]), true);
    }
}

static bool is_same_place(const Node *first, const Node *second)
{
    return first->location == second->location && node_same_value(first->inputs[0], second->inputs[0]) &&
           (!node_accesses_element(first) || node_same_value(first->inputs[1], second->inputs[1]));
}

static Node *find_load(const Load *loads, const Node *access)
{
    for (int left = MOST_LOADS; loads != NULL && left > 0; loads = loads->next, left--) {
        if (is_same_place(loads->access, access))
            return loads->value;
    }
    return NULL;
}

Node *load_find(const Builder *builder, const Node *read)
{
    return find_load(builder->loads, read);
}

static const Load *load_new(const Builder *builder, const Load *next, const Node *access, Node *value)
{
    Load *load = ARENA_NEW(builder->graph->arena, Load, 1);
    *load = (Load){next, access, value};
    return load;
}

void load_add(Builder *builder, const Node *access, Node *value)
{
    builder->loads = load_new(builder, builder->loads, access, value);
}

// Lists are shared between paths, so an entry is dropped by copying what comes before it.
static const Load *with_rest(const Builder *builder, const Load *load, const Load *rest)
{
    return rest == load->next ? load : load_new(builder, rest, load->access, load->value);
}

static const Load *without(const Builder *builder, const Load *load, uintptr_t location, int left)
{
    if (load == NULL || left == 0)
        return NULL;
    const Load *rest = without(builder, load->next, location, left - 1);
    bool changes = location == 0 ? !load->access->steady : load->access->location == location;
    return changes ? rest : with_rest(builder, load, rest);
}

void loads_forget(Builder *builder, uintptr_t location)
{
    builder->loads = without(builder, builder->loads, location, MOST_LOADS);
}

static const Load *also_in(const Builder *builder, const Load *load, const Load *others, int left)
{
    if (load == NULL || load == others || left == 0)
        return load == others ? load : NULL;
    const Load *rest = also_in(builder, load->next, others, left - 1);
    const Node *other = find_load(others, load->access);
    return other != NULL && node_same_value(other, load->value) ? with_rest(builder, load, rest) : rest;
}

const Load *loads_in_common(const Builder *builder, const Load *first, const Load *second)
{
    return also_in(builder, first, second, MOST_LOADS);
}
