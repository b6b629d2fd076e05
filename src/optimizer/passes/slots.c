// Gives each value a slot of the frame. Values that meet in a phi share one where they can, and an argument
// is computed straight into the callee's frame where it can, so that few moves remain.
#include "classfile/descriptor.h"
#include "optimizer/code_detail.h"
#include "optimizer/passes/liveness.h"

#include <stdlib.h>
#include <string.h>

// Values that share a slot form a group. Its leader has all their ranges.
static Node *leader(Node *value)
{
    while (value->leader != NULL)
        value = value->leader;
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
static uint32_t place_arguments(const Block *block)
{
    uint32_t most_slots = 0;
    uint32_t free_from = block->start + 1;
    FOR_EACH_NODE (node, block) {
        if (!node_takes_arguments(node))
            continue;
        uint32_t slot = 0;
        for (uint32_t i = 0; i < node->input_count; slot += kind_slots(node->inputs[i++]->kind)) {
            Node *value = node->inputs[i];
            const Range *range = value->range;
            if (range != NULL && range->next == NULL && range->from >= free_from &&
                range->to == node->position + 1 && !value->outgoing && !node_state_has(node, value)) {
                value->outgoing = true;
                value->slot = slot;
            }
        }
        most_slots = most_slots > slot ? most_slots : slot;
        free_from = node->position + 1;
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

static void join_groups(Node *first, Node *second)
{
    if (second->number < first->number) {
        join_groups(second, first);
    } else if (first != second && second->operation != OP_in_slot &&
               !ranges_overlap(first->range, second->range)) {
        first->range = ranges_join(first->range, second->range);
        second->leader = first;
    }
}

// The busiest edges choose first.
static void group_phis(Graph *graph)
{
    Block **edges = ARENA_NEW(graph->arena, Block *, graph->block_count);
    uint32_t count = 0;
    FOR_EACH_BLOCK (block, graph) {
        if (block->successor_count == 1 && block->successors[0]->phis != NULL)
            edges[count++] = block;
    }
    qsort(edges, count, sizeof(Block *), compare_frequencies);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = block_place_among_predecessors(edges[i], edges[i]->successors[0]);
        FOR_EACH_PHI (phi, edges[i]->successors[0]) {
            if (node_has_slot(phi->inputs[place]))
                join_groups(leader(phi), leader(phi->inputs[place]));
        }
    }
}

// Groups come in the order of their starts, and each takes the first slot that is free. Returns the count.
static uint32_t choose_slots(const Liveness *liveness)
{
    const CodeDetail *detail = liveness->graph->method->code->detail;
    Range **taken = ARENA_NEW(liveness->graph->arena, Range *, liveness->value_count + detail->outgoing_slot);
    uint32_t count = liveness->graph->method->argument_slots;
    for (uint32_t i = 0; i < liveness->value_count; i++) {
        Node *value = liveness->values[i];
        if (value->leader != NULL)
            value->slot = leader(value)->slot;
        if (value->leader != NULL || value->outgoing)
            continue;
        for (uint32_t slot = 0; value->operation != OP_in_slot; slot++) {
            while (taken[slot] != NULL && taken[slot]->to <= value->range->from)
                taken[slot] = taken[slot]->next;
            value->slot = slot;
            if (!ranges_overlap(taken[slot], value->range))
                break;
        }
        taken[value->slot] = ranges_join(taken[value->slot], value->range);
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
    bool ends_block = node == block->last && block->successor_count > 0;
    memset(bits, 0, (graph->frame_slots / 32 + 1) * sizeof *bits);
    if (node->operation == OP_jump) {
        // The phis' moves have been made by then.
        const Block *target = block->successors[0];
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
    // An operation that is resolved first reads its inputs afterwards.
    uint32_t slot = graph->outgoing_slot;
    for (uint32_t i = 0; i < node->input_count; slot += kind_slots(node->inputs[i++]->kind)) {
        if (node_takes_arguments(node))
            mark_reference(bits, node->inputs[i], slot);
        else if (node->unresolved && node_has_slot(node->inputs[i]))
            mark_reference(bits, node->inputs[i], node->inputs[i]->slot);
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
                (node == block->last && block->successor_count > 0))
                find_references(liveness, node, live, bits);
            liveness_step_back(node, live);
        }
    }
}

void assign_slots(Graph *graph)
{
    Liveness liveness = liveness_analyze(graph);
    uint32_t argument_slots = 0;
    FOR_EACH_BLOCK (block, graph) {
        uint32_t needed = place_arguments(block);
        argument_slots = argument_slots > needed ? argument_slots : needed;
    }
    group_phis(graph);
    graph->outgoing_slot = choose_slots(&liveness) + FRAME_HEADER_SLOTS;
    // One more for an appendix, for a result that nothing wants, or to swap two slots.
    graph->frame_slots = graph->outgoing_slot + argument_slots + 1;
    for (uint32_t i = 0; i < liveness.value_count; i++)
        liveness.values[i]->slot += liveness.values[i]->outgoing ? graph->outgoing_slot : 0;
    for (uint32_t i = 0; i < graph->dissolved_count; i++)
        graph->dissolved[i]->slot = graph->frame_slots + i;
    find_all_references(&liveness);
}
