// Finds the loops whose rounds can run in blocks (see run/vector.h), and puts such a run in front of each.
//
// Such a loop has one path. Each of its phis either counts, all of them up by one or down by one, or gathers
// a result such as a sum. Its arrays stay the same, and its indexes and its tests follow the counters.
#include "classfile/descriptor.h"
#include "optimizer/passes/passes.h"
#include "optimizer/run/vector.h"

enum { MOST_BLOCKS = 8, MOST_DEPTH = 32 };

typedef struct {
    Graph *graph;
    Block *head, *before;
    VectorPlan plan;
    const Node *sources[MOST_VECTOR_STEPS]; // by step
    LIST(Node *) arguments;
    bool is_refused;
} Loop;

static Node *input_of(const Node *node, unsigned input)
{
    return node_current(node->inputs[input]);
}

static bool is_outside(const Loop *loop, const Node *value)
{
    return node_is_constant(value) || value->block->loop_mark != loop->head;
}

// By how much a phi changes in each round, if it counts; otherwise 0.
static int stride_of(const Node *phi)
{
    const Node *update = input_of(phi, 1);
    if (update->operation != OP_iadd || input_of(update, 0) != phi || !node_is_constant(input_of(update, 1)))
        return 0;
    int32_t amount = input_of(update, 1)->constant.i;
    return amount == 1 || amount == -1 ? amount : 0;
}

static Node *add_before(const Loop *loop, Operation operation, char kind, Node *a, Node *b)
{
    Node *node = node_new(loop->graph, operation, kind, a, b, NULL);
    block_append(loop->before, node);
    return node;
}

// If the value is a counter plus what stays the same, computes before the loop what it is in the first round.
// Otherwise returns NULL. What turns out not to be needed is pruned later.
static Node *first_value(const Loop *loop, const Node *value, int depth)
{
    if (is_outside(loop, value) || depth == MOST_DEPTH)
        return NULL;
    if (value->operation == OP_phi)
        return stride_of(value) != 0 ? input_of(value, 0) : NULL;
    if (value->operation != OP_iadd && value->operation != OP_isub)
        return NULL;
    unsigned counted = value->operation == OP_iadd && is_outside(loop, input_of(value, 0));
    Node *other = input_of(value, !counted);
    Node *first = is_outside(loop, other) ? first_value(loop, input_of(value, counted), depth + 1) : NULL;
    return first != NULL ? add_before(loop, value->operation, 'I', first, other) : NULL;
}

// Returns its slot. The loop is refused if the value is NULL.
static uint8_t add_argument(Loop *loop, Node *value)
{
    if (value == NULL || !is_outside(loop, value)) {
        loop->is_refused = true;
        return 0;
    }
    uint8_t slot = 0;
    for (size_t i = 0; i < loop->arguments.count; slot += kind_slots(loop->arguments.items[i++]->kind)) {
        if (node_same_value(loop->arguments.items[i], value))
            return slot;
    }
    LIST_ADD_IN(loop->graph->arena, loop->arguments) = value;
    loop->is_refused |= loop->arguments.count > 2 * MOST_VECTOR_STEPS;
    return slot;
}

static uint8_t add_step(Loop *loop, const Node *source, VectorStep step)
{
    if (loop->plan.step_count == MOST_VECTOR_STEPS) {
        loop->is_refused = true;
        return 0;
    }
    loop->sources[loop->plan.step_count] = source;
    loop->plan.steps[loop->plan.step_count] = step;
    return loop->plan.step_count++;
}

static bool is_computation(const Node *node)
{
    return (node_flags(node) & (PURE | BRANCHES | CLOBBERS)) == PURE;
}

// The step that gives a value. Computations get theirs only when something uses them.
static uint8_t step_for(Loop *loop, Node *value, int depth)
{
    for (uint8_t i = 0; i < loop->plan.step_count; i++) {
        if (node_same_value(loop->sources[i], value) && loop->plan.steps[i].kind != VECTOR_REDUCE)
            return i;
    }
    loop->is_refused |= value->kind == 'A' || depth == MOST_DEPTH;
    if (loop->is_refused)
        return 0;
    if (is_outside(loop, value))
        return add_step(loop, value,
                        (VectorStep){VECTOR_REPEAT, add_argument(loop, value),
                                     .operation = operation_for_kind(OP_move_i, value->kind)});
    Node *first = first_value(loop, value, 0);
    if (first != NULL || !is_computation(value))
        return add_step(loop, value, (VectorStep){VECTOR_COUNT, .start = add_argument(loop, first)});
    VectorStep step = {VECTOR_COMPUTE, .operation = value->operation};
    for (unsigned i = 0; i < COUNT_OF(step.immediates); i++)
        step.immediates[i] = value->immediates[i];
    for (unsigned i = 0; i < value->input_count; i++)
        step.inputs[i] = step_for(loop, input_of(value, i), depth + 1);
    return add_step(loop, value, step);
}

static void add_access(Loop *loop, const Node *access)
{
    bool writes = operation_is(access->operation, WRITES);
    VectorStep step = {writes ? VECTOR_STORE : VECTOR_LOAD,
                       add_argument(loop, first_value(loop, input_of(access, 1), 0)),
                       add_argument(loop, input_of(access, 0)), .operation = access->operation};
    loop->is_refused |= access->opaque || access->kind == 'A' || access->operation == OP_store_r;
    if (writes)
        step.inputs[0] = step_for(loop, input_of(access, 2), 0);
    add_step(loop, access, step);
}

// Its source is the phi. Nothing else in the loop may use that, since it has no value for each round.
static void add_reduction(Loop *loop, Node *phi, const Node *update)
{
    const OperationInfo *info = &operation_info[update->operation];
    if (!is_computation(update) || !operation_can_reduce(info) || loop->plan.stride < 0) {
        loop->is_refused = true;
        return;
    }
    unsigned own = (info->flags & COMMUTES) && input_of(update, 1) == phi;
    loop->is_refused |= input_of(update, own) != phi;
    VectorStep step = {VECTOR_REDUCE, add_argument(loop, input_of(phi, 0)),
                       .inputs = {step_for(loop, input_of(update, !own), 0)}, .operation = update->operation};
    add_step(loop, phi, step);
}

static void add_bound(Loop *loop, const Node *test, bool goes_on_if_it_holds)
{
    if ((test->operation != OP_if_ilt && test->operation != OP_if_ige) ||
        loop->plan.bound_count == MOST_VECTOR_BOUNDS) {
        loop->is_refused = true;
        return;
    }
    bool while_less = (test->operation == OP_if_ilt) == goes_on_if_it_holds;
    unsigned counted = is_outside(loop, input_of(test, 0));
    // The counter must be moving towards its limit.
    loop->is_refused |= (while_less != counted) != (loop->plan.stride > 0);
    loop->plan.bounds[loop->plan.bound_count++] =
        (VectorBound){add_argument(loop, first_value(loop, input_of(test, counted), 0)),
                      add_argument(loop, input_of(test, !counted)), !while_less};
}

static void read_block(Loop *loop, const Block *block)
{
    FOR_EACH_NODE (node, block) {
        if (loop->is_refused)
            return;
        if (operation_is(node->operation, BRANCHES))
            add_bound(loop, node, node->state == NULL && block->successors.items[0]->loop_mark == loop->head);
        else if (node_accesses_element(node))
            add_access(loop, node);
        else
            loop->is_refused = !is_computation(node) && node->operation != OP_leave_point;
    }
}

static bool plan_loop(Loop *loop)
{
    Block *body[MOST_BLOCKS];
    int count = 0;
    for (Block *block = loop->head->predecessors.items[1];; block = block->predecessors.items[0]) {
        if (count == MOST_BLOCKS || (block != loop->head && block->predecessors.count != 1))
            return false;
        block->loop_mark = loop->head;
        body[count++] = block;
        if (block == loop->head)
            break;
    }
    FOR_EACH_PHI (phi, loop->head) {
        if (stride_of(phi) * loop->plan.stride < 0)
            return false;
        loop->plan.stride = (int8_t)(stride_of(phi) != 0 ? stride_of(phi) : loop->plan.stride);
    }
    while (count > 0)
        read_block(loop, body[--count]);
    FOR_EACH_PHI (phi, loop->head) {
        if (stride_of(phi) == 0 && !loop->is_refused)
            add_reduction(loop, phi, input_of(phi, 1));
    }
    for (int i = 0; i < loop->plan.step_count; i++) {
        const VectorStep *step = &loop->plan.steps[i];
        loop->plan.copies_loads |= step->kind == VECTOR_STORE && i + 1 < loop->plan.step_count;
    }
    return !loop->is_refused && loop->plan.bound_count > 0 && loop->plan.step_count > 0;
}

// The loop's phis then start from where the run has ended.
static void add_run(const Loop *loop)
{
    Node *run = add_before(loop, OP_run_in_blocks, 'I', NULL, NULL);
    run->immediates[0] =
        narrow(arena_copy(&loop->graph->method->class->loader->arena, &loop->plan, sizeof loop->plan));
    node_set_arguments(loop->graph, run, loop->arguments.items, loop->arguments.count);
    for (int i = 0; i < loop->plan.step_count; i++) {
        const Node *phi = loop->sources[i];
        if (loop->plan.steps[i].kind == VECTOR_REDUCE) {
            phi->inputs[0] =
                add_before(loop, operation_for_kind(OP_reduced_i, phi->kind), phi->kind, NULL, NULL);
            phi->inputs[0]->immediates[0] = i;
        }
    }
    FOR_EACH_PHI (phi, loop->head) {
        if (stride_of(phi) != 0)
            phi->inputs[0] =
                add_before(loop, stride_of(phi) > 0 ? OP_iadd : OP_isub, 'I', input_of(phi, 0), run);
    }
}

void vectorize_loops(Graph *graph)
{
    FOR_EACH_BLOCK (head, graph) {
        if (!head->heads_loop || head->predecessors.count != 2)
            continue;
        Loop loop = {graph, head, .before = head->predecessors.items[0]};
        if (head->frequency > FEWEST_VECTOR_ROUNDS * loop.before->frequency && plan_loop(&loop))
            add_run(&loop);
    }
}
