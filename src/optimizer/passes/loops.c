// Moves what gives the same in every round of a loop to before the loop. A check that fails there leaves the
// optimised code at the loop's head, so that it fails again in its proper place, if that is reached at all.
#include "optimizer/passes/passes.h"
#include "optimizer/profile.h"

enum { MOST_LOCATIONS = 24 };

typedef struct {
    Graph *graph;
    Block *head;
    Block *before;
    Node *entry;             // the last node of `before`
    const Block **tested_in; // by Node.id: the head of the last loop in which a test that stays has used it
    uint32_t last_block;
    bool may_write_anything;
    uintptr_t written[MOST_LOCATIONS];
    uint32_t written_count;
} Loop;

static bool is_written(const Loop *loop, uintptr_t location)
{
    for (uint32_t i = 0; i < loop->written_count; i++) {
        if (loop->written[i] == location)
            return true;
    }
    return loop->written_count == MOST_LOCATIONS;
}

static void note_effects(Loop *loop, const Block *block)
{
    FOR_EACH_NODE (node, block) {
        unsigned flags = node_flags(node);
        if ((flags & ORDERS) || ((flags & WRITES) && node->location == 0))
            loop->may_write_anything = true;
        else if ((flags & WRITES) && !is_written(loop, node->location))
            loop->written[loop->written_count++] = node->location;
    }
}

// Marks the blocks from which the head is reached again.
static void find_body(Loop *loop, Block **pending)
{
    Block *head = loop->head;
    uint32_t count = 0;
    head->loop_mark = head;
    pending[count++] = head;
    while (count > 0) {
        const Block *block = pending[--count];
        note_effects(loop, block);
        if (loop->last_block < block->index)
            loop->last_block = block->index;
        for (uint32_t i = block == head; i < block->predecessors.count; i++) {
            if (block->predecessors.items[i]->loop_mark != head) {
                block->predecessors.items[i]->loop_mark = head;
                pending[count++] = block->predecessors.items[i];
            }
        }
    }
}

static bool is_outside(const Loop *loop, const Node *value)
{
    return node_is_constant(value) || value->block->loop_mark != loop->head;
}

static bool is_invariant(const Loop *loop, const Node *node)
{
    unsigned flags = node_flags(node);
    if (flags & READS) {
        if (node->opaque || is_written(loop, node->location) || (loop->may_write_anything && !node->steady))
            return false;
    } else if (flags & BRANCHES) {
        if (node->state == NULL)
            return false;
    } else if ((flags & CALLS_OUT) || (!node_is_repeatable(node) && !(flags & KEEPS))) {
        return false;
    }
    for (uint32_t i = 0; i < node->input_count; i++) {
        if (!is_outside(loop, node->inputs[i]))
            return false;
    }
    return true;
}

enum { MOST_STEPS_TO_A_TEST = 4 };

static bool looks_invariant(const Loop *loop, const Node *value, int steps_left)
{
    if (is_outside(loop, value))
        return true;
    bool invariant = steps_left > 0 && (operation_is(value->operation, READS | BRANCHES | SWITCHES) ||
                                        node_is_repeatable(value));
    for (uint32_t i = 0; invariant && i < value->input_count; i++)
        invariant = looks_invariant(loop, node_current(value->inputs[i]), steps_left - 1);
    return invariant;
}

static void keep_reading(const Loop *loop, Node *value)
{
    if (is_outside(loop, value))
        return;
    value->opaque |= operation_is(value->operation, READS) && !value->steady;
    for (uint32_t i = 0; i < value->input_count; i++)
        keep_reading(loop, node_current(value->inputs[i]));
}

// A test that only another thread could change the outcome of may be what the loop waits for. Java promises
// nothing without `volatile`, but such programs do end under `java` if they wait only briefly.
static void keep_waiting(const Loop *loop, const Block *block)
{
    FOR_EACH_NODE (node, block) {
        if (operation_is(node->operation, BRANCHES | SWITCHES) && !node->is_check &&
            node->operation != OP_if_class && looks_invariant(loop, node, MOST_STEPS_TO_A_TEST))
            keep_reading(loop, node);
    }
}

// A test that stays in the loop may be what makes it safe to use its inputs, their class above all.
static bool may_run_early(const Loop *loop, const Node *node)
{
    if (!operation_is(node->operation, FAULTS | BRANCHES))
        return true;
    for (uint32_t i = 0; i < node->input_count; i++) {
        if (loop->tested_in[node->inputs[i]->id] == loop->head)
            return false;
    }
    return !loop->graph->method->body->profile->hoisting_failed;
}

static void note_tested_inputs(const Loop *loop, const Node *node)
{
    if (!(node_flags(node) & (TESTS_TYPE | BRANCHES)))
        return;
    for (uint32_t i = 0; i < node->input_count; i++) {
        loop->tested_in[node->inputs[i]->id] = loop->head;
        if (node_is_instance_test(node->inputs[i]))
            loop->tested_in[node->inputs[i]->inputs[0]->id] = loop->head;
    }
}

static void hoist(const Loop *loop, Node *node)
{
    Computation computation = node_computation(node);
    node->block = loop->before;
    for (Node *earlier = loop->entry->next; earlier != NULL; earlier = earlier->next) {
        Computation other = node_computation(earlier);
        if (computation_equals(&computation, &other) && earlier->kind == node->kind) {
            node->replacement = earlier;
            return;
        }
    }
    if (operation_is(node->operation, FAULTS | BRANCHES)) {
        node->cannot_fault &= node->inputs[0]->non_null || node_is_constant(node->inputs[0]);
        node->state = node->cannot_fault ? NULL : loop->entry->state;
    }
    block_append(loop->before, node);
}

static void hoist_from(const Loop *loop, Block *block)
{
    bool runs_more = block->frequency > 1.5F * loop->before->frequency;
    FOR_EACH_TAKEN_NODE (node, block) {
        for (uint32_t i = 0; i < node->input_count; i++)
            node->inputs[i] = node_current(node->inputs[i]);
        if (runs_more && is_invariant(loop, node) && may_run_early(loop, node)) {
            hoist(loop, node);
        } else {
            block_append(block, node);
            note_tested_inputs(loop, node);
        }
    }
}

// Inner loops come later, so they go first.
void hoist_invariants(Graph *graph)
{
    Block **pending = ARENA_NEW(graph->arena, Block *, graph->blocks.count);
    const Block **tested_in = ARENA_NEW(graph->arena, const Block *, graph->node_count);
    for (uint32_t index = graph->blocks.count; index-- > 0;) {
        Block *head = graph->blocks.items[index];
        if (!head->heads_loop || head->predecessors.count < 2)
            continue;
        Loop loop = {.graph = graph,
                     .head = head,
                     .tested_in = tested_in,
                     .before = head->predecessors.items[0],
                     .entry = head->predecessors.items[0]->last};
        find_body(&loop, pending);
        for (uint32_t inside = index; inside <= loop.last_block && !loop.may_write_anything; inside++) {
            if (graph->blocks.items[inside]->loop_mark == head)
                keep_waiting(&loop, graph->blocks.items[inside]);
        }
        for (uint32_t inside = index; inside <= loop.last_block; inside++) {
            if (graph->blocks.items[inside]->loop_mark == head)
                hoist_from(&loop, graph->blocks.items[inside]);
        }
    }
}
