// Gives each value a slot of the frame. Values that meet in a phi share one where they can, and an argument
// is computed straight into the callee's frame where it can, so that few moves remain.
#include "classfile/descriptor.h"
#include "interp/body.h"
#include "optimizer/passes/liveness.h"

#include <stdlib.h>
#include <string.h>

// Values that share a slot form a group. Its leader has all their ranges.
static Node *leader(const Liveness *liveness, Node *value)
{
    while (lifetime(liveness, value)->leader != NULL)
        value = lifetime(liveness, value)->leader;
    return value;
}

static bool ranges_overlap(const Range *first, const Range *second)
{
    while (first != NULL && second != NULL) {
        if (first->to <= second->from)
            first = first->next;
        else if (second->to <= first->from)
            second = second->next;
        else
            return true;
    }
    return false;
}

static Range *ranges_join(Range *first, Range *second)
{
    Range *joined = NULL;
    Range **link = &joined;
    while (first != NULL && second != NULL) {
        Range **earlier = first->from < second->from ? &first : &second;
        *link = *earlier;
        link = &(*earlier)->next;
        *earlier = *link;
    }
    *link = first != NULL ? first : second;
    return joined;
}

// Returns how many slots the block's calls need for their arguments.
static uint32_t place_arguments(const Liveness *liveness, const Block *block)
{
    uint32_t most_slots = 0;
    uint32_t free_from = block->start + 1;
    FOR_EACH_NODE (node, block) {
        if (!node_takes_arguments(node))
            continue;
        uint32_t slot = 0;
        for (uint32_t i = 0; i < node->input_count; slot += kind_slots(node->inputs[i++]->kind)) {
            Node *value = node->inputs[i];
            const Range *range = lifetime(liveness, value)->range;
            if (range != NULL && range->next == NULL && range->from >= free_from &&
                range->to == lifetime(liveness, node)->position + 1 && !lifetime(liveness, value)->outgoing &&
                !node_state_has(node, value)) {
                lifetime(liveness, value)->outgoing = true;
                value->slot = slot;
            }
        }
        most_slots = most_slots > slot ? most_slots : slot;
        free_from = lifetime(liveness, node)->position + 1;
    }
    return most_slots;
}

static int compare_frequencies(const void *first, const void *second)
{
    const Block *a = *(Block *const *)first;
    const Block *b = *(Block *const *)second;
    return a->frequency != b->frequency ? (a->frequency < b->frequency) - (a->frequency > b->frequency)
                                        : (int)b->index - (int)a->index;
}

static void join_groups(const Liveness *liveness, Node *first, Node *second)
{
    if (lifetime(liveness, second)->number < lifetime(liveness, first)->number) {
        join_groups(liveness, second, first);
    } else if (first != second && second->operation != OP_in_slot &&
               !ranges_overlap(lifetime(liveness, first)->range, lifetime(liveness, second)->range)) {
        lifetime(liveness, first)->range =
            ranges_join(lifetime(liveness, first)->range, lifetime(liveness, second)->range);
        lifetime(liveness, second)->leader = first;
    }
}

// The busiest edges choose first.
static void group_phis(const Liveness *liveness)
{
    const Graph *graph = liveness->graph;
    Block **edges = ARENA_NEW(graph->arena, Block *, graph->blocks.count);
    uint32_t count = 0;
    FOR_EACH_BLOCK (block, graph) {
        if (block->successors.count == 1 && block->successors.items[0]->phis != NULL)
            edges[count++] = block;
    }
    qsort(edges, count, sizeof(Block *), compare_frequencies);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = block_place_among_predecessors(edges[i], edges[i]->successors.items[0]);
        FOR_EACH_PHI (phi, edges[i]->successors.items[0]) {
            if (node_has_slot(phi->inputs[place]))
                join_groups(liveness, leader(liveness, phi), leader(liveness, phi->inputs[place]));
        }
    }
}

// Groups come in the order of their starts, and each takes the first slot that is free. Returns the count.
static uint32_t choose_slots(const Liveness *liveness)
{
    // Values that are in their slots already may lie anywhere in a bytecode frame, or just past it.
    uint32_t incoming_slots = liveness->graph->method->body->frame_slots + 1;
    Range **taken = ARENA_NEW(liveness->graph->arena, Range *, liveness->value_count + incoming_slots);
    uint32_t count = liveness->graph->method->argument_slots;
    for (uint32_t i = 0; i < liveness->value_count; i++) {
        Node *value = liveness->values[i];
        if (lifetime(liveness, value)->leader != NULL)
            value->slot = leader(liveness, value)->slot;
        if (lifetime(liveness, value)->leader != NULL || lifetime(liveness, value)->outgoing)
            continue;
        for (uint32_t slot = 0; value->operation != OP_in_slot; slot++) {
            while (taken[slot] != NULL && taken[slot]->to <= lifetime(liveness, value)->range->from)
                taken[slot] = taken[slot]->next;
            value->slot = slot;
            if (!ranges_overlap(taken[slot], lifetime(liveness, value)->range))
                break;
        }
        taken[value->slot] = ranges_join(taken[value->slot], lifetime(liveness, value)->range);
        count = count > value->slot ? count : value->slot + 1;
    }
    return count;
}

static void mark_reference(uint32_t *bits, const Node *value, uint32_t slot)
{
    if (value->kind == 'A')
        bits[slot / 32] |= 1U << slot % 32;
}

// `live` is what is needed after the node. After a fault, only its state is.
static void find_references(const Liveness *liveness, Node *node, const uint64_t *live, uint32_t *bits)
{
    Graph *graph = liveness->graph;
    unsigned flags = node_flags(node);
    const Block *block = node->block;
    bool ends_block = node == block->last && block->successors.count > 0;
    memset(bits, 0, (graph->frame_slots / 32 + 1) * sizeof *bits);
    if (node->operation == OP_jump) {
        // The phis' moves have been made by then.
        const Block *target = block->successors.items[0];
        FOR_EACH_PHI (phi, target)
            mark_reference(bits, phi, phi->slot);
        live = liveness->live_in + (size_t)target->index * liveness->word_count;
    }
    if (ends_block || (flags & CALLS_OUT)) {
        FOR_EACH_LIVE (value, liveness, live) {
            if (value != node)
                mark_reference(bits, value, value->slot);
        }
    }
    FOR_EACH_STATE_VALUE (value, node) {
        if (node_has_slot(value))
            mark_reference(bits, value, value->slot);
    }
    uint32_t slot = graph->outgoing_slot;
    for (uint32_t i = 0; node_takes_arguments(node) && i < node->input_count; i++) {
        mark_reference(bits, node->inputs[i], slot);
        slot += kind_slots(node->inputs[i]->kind);
    }
    node->references = graph_encode_references(graph, bits, graph->frame_slots);
}

static void find_all_references(const Liveness *liveness)
{
    enum { NO_REFERENCES = 1 };
    Graph *graph = liveness->graph;
    uint64_t *live = ARENA_NEW(graph->arena, uint64_t, liveness->word_count);
    uint32_t *bits = ARENA_NEW(graph->arena, uint32_t, graph->frame_slots / 32 + 1);
    FOR_EACH_BLOCK (block, graph) {
        liveness_at_end(liveness, block, live);
        for (Node **place = block_nodes_backwards(graph, block); *place != NULL; place++) {
            Node *node = *place;
            bool may_catch = node->state != NULL && !frame_state_resumes(node->state);
            node->references = NO_REFERENCES;
            if (may_catch || (node_flags(node) & CALLS_OUT) ||
                (node == block->last && block->successors.count > 0))
                find_references(liveness, node, live, bits);
            liveness_step_back(liveness, node, live);
        }
    }
}

void assign_slots(Graph *graph)
{
    Liveness liveness = liveness_analyze(graph);
    uint32_t argument_slots = 0;
    FOR_EACH_BLOCK (block, graph) {
        uint32_t needed = place_arguments(&liveness, block);
        argument_slots = argument_slots > needed ? argument_slots : needed;
    }
    group_phis(&liveness);
    graph->outgoing_slot = choose_slots(&liveness) + FRAME_HEADER_SLOTS;
    // One more for a result that nothing wants, or to swap two slots.
    graph->frame_slots = graph->outgoing_slot + argument_slots + 1;
    for (uint32_t i = 0; i < liveness.value_count; i++)
        liveness.values[i]->slot +=
            lifetime(&liveness, liveness.values[i])->outgoing ? graph->outgoing_slot : 0;
    for (uint32_t i = 0; i < graph->dissolved_count; i++)
        graph->dissolved[i]->slot = graph->frame_slots + i;
    find_all_references(&liveness);
}
