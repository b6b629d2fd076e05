// Finds the live values of each block, and from those each value's ranges.
#include "optimizer/passes/liveness.h"

#include <string.h>

static uint64_t *live_in(const Liveness *liveness, const Block *block)
{
    return liveness->live_in + (size_t)block->index * liveness->word_count;
}

static void set_live(const Liveness *liveness, uint64_t *live, const Node *value, bool is_live)
{
    if (node_has_slot(value)) {
        uint32_t number = lifetime(liveness, value)->number;
        uint64_t bit = (uint64_t)1 << number % 64;
        live[number / 64] = is_live ? live[number / 64] | bit : live[number / 64] & ~bit;
    }
}

Node **block_nodes_backwards(Graph *graph, const Block *block)
{
    uint32_t count = 0;
    FOR_EACH_NODE (node, block)
        count++;
    Node **nodes = ARENA_NEW(graph->arena, Node *, count + 1);
    FOR_EACH_NODE (node, block)
        nodes[--count] = node;
    return nodes;
}

uint32_t block_place_among_predecessors(const Block *block, const Block *successor)
{
    uint32_t place = 0;
    while (successor->predecessors.items[place] != block)
        place++;
    return place;
}

void liveness_at_end(const Liveness *liveness, const Block *block, uint64_t *live)
{
    memset(live, 0, liveness->word_count * sizeof *live);
    for (uint32_t i = 0; i < block->successors.count; i++) {
        const Block *successor = block->successors.items[i];
        for (uint32_t word = 0; word < liveness->word_count; word++)
            live[word] |= live_in(liveness, successor)[word];
        uint32_t place = successor->phis == NULL ? 0 : block_place_among_predecessors(block, successor);
        FOR_EACH_PHI (phi, successor)
            set_live(liveness, live, phi->inputs[place], true);
    }
}

void liveness_step_back(const Liveness *liveness, const Node *node, uint64_t *live)
{
    set_live(liveness, live, node, false);
    for (uint32_t i = 0; i < node->input_count; i++)
        set_live(liveness, live, node->inputs[i], true);
    FOR_EACH_STATE_VALUE (value, node)
        set_live(liveness, live, value, true);
}

static void add_value(Liveness *liveness, Node *node, uint32_t position)
{
    lifetime(liveness, node)->position = position;
    if (node_has_slot(node)) {
        lifetime(liveness, node)->number = liveness->value_count;
        liveness->values[liveness->value_count++] = node;
    }
}

static void number_values(Liveness *liveness)
{
    uint32_t position = 0;
    FOR_EACH_BLOCK (block, liveness->graph) {
        block->start = position;
        FOR_EACH_PHI (phi, block)
            add_value(liveness, phi, position);
        FOR_EACH_NODE (node, block)
            add_value(liveness, node, position += 2);
        position += 2;
    }
    liveness->word_count = liveness->value_count / 64 + 1;
}

// What a block uses of other blocks' values is live at its start; the rest is what passes through it.
static void find_live_in(const Liveness *liveness, uint64_t *live)
{
    Graph *graph = liveness->graph;
    uint64_t *defined = ARENA_NEW(graph->arena, uint64_t, (size_t)graph->blocks.count * liveness->word_count);
    FOR_EACH_BLOCK (block, graph) {
        FOR_EACH_PHI (phi, block)
            set_live(liveness, defined + (size_t)block->index * liveness->word_count, phi, true);
        FOR_EACH_NODE (node, block) {
            liveness_step_back(liveness, node, live_in(liveness, block));
            set_live(liveness, defined + (size_t)block->index * liveness->word_count, node, true);
        }
        for (uint32_t word = 0; word < liveness->word_count; word++)
            live_in(liveness, block)[word] &= ~defined[(size_t)block->index * liveness->word_count + word];
    }
    for (bool again = true; again;) {
        again = false;
        for (uint32_t index = graph->blocks.count; index-- > 0;) {
            const Block *block = graph->blocks.items[index];
            liveness_at_end(liveness, block, live);
            for (uint32_t word = 0; word < liveness->word_count; word++) {
                uint64_t passing = live[word] & ~defined[(size_t)index * liveness->word_count + word];
                again |= (passing & ~live_in(liveness, block)[word]) != 0;
                live_in(liveness, block)[word] |= passing;
            }
        }
    }
}

// Ranges are found from the last to the first.
static void add_range(const Liveness *liveness, Node *value, uint32_t from, uint32_t to)
{
    if (!node_has_slot(value))
        return;
    Range **first = &lifetime(liveness, value)->range;
    if (*first != NULL && (*first)->from <= to) {
        (*first)->from = from;
        return;
    }
    Range *range = ARENA_NEW(liveness->graph->arena, Range, 1);
    *range = (Range){*first, from, to};
    *first = range;
}

static void find_ranges(const Liveness *liveness, const Block *block, uint64_t *live)
{
    Graph *graph = liveness->graph;
    liveness_at_end(liveness, block, live);
    FOR_EACH_LIVE (value, liveness, live)
        add_range(liveness, value, block->start, lifetime(liveness, block->last)->position + 2);
    for (Node **place = block_nodes_backwards(graph, block); *place != NULL; place++) {
        Node *node = *place;
        uint32_t position = lifetime(liveness, node)->position;
        // What is in its slot already has been there from the start.
        add_range(liveness, node, node->operation == OP_in_slot ? 0 : position + 1, position + 2);
        for (uint32_t i = 0; i < node->input_count; i++)
            add_range(liveness, node->inputs[i], block->start, position + 1);
        FOR_EACH_STATE_VALUE (value, node)
            add_range(liveness, value, block->start, position + 1);
    }
}

Liveness liveness_analyze(Graph *graph)
{
    Liveness liveness = {.graph = graph, .values = ARENA_NEW(graph->arena, Node *, graph->node_count)};
    liveness.lifetimes = ARENA_NEW(graph->arena, Lifetime, graph->node_count);
    number_values(&liveness);
    liveness.live_in = ARENA_NEW(graph->arena, uint64_t, (size_t)graph->blocks.count * liveness.word_count);
    uint64_t *live = ARENA_NEW(graph->arena, uint64_t, liveness.word_count);
    find_live_in(&liveness, live);
    for (uint32_t index = graph->blocks.count; index-- > 0;)
        find_ranges(&liveness, graph->blocks.items[index], live);
    return liveness;
}
