// Orders the blocks so that the busiest edges need no jump. A loop's test thus comes at its bottom.
#include "optimizer/passes/passes.h"

#include <stdlib.h>

enum { MOST_COPIED = 5 };

typedef struct {
    Block *from;
    Block *to;
    float weight;
} Edge;

typedef struct {
    Block *next;
    Block *other_end; // kept up at the two ends of a chain
    bool has_previous;
} Link;

static bool only_jumps(const Block *block)
{
    return block->index != 0 && !block->heads_loop && block->first->operation == OP_jump;
}

static int compare_weights(const void *first, const void *second)
{
    const Edge *a = first;
    const Edge *b = second;
    return a->weight != b->weight ? (a->weight < b->weight) - (a->weight > b->weight)
                                  : (int)a->from->index - (int)b->from->index;
}

// Skips the blocks that only jump, and counts predecessors anew.
static uint32_t find_edges(Graph *graph, Edge *edges)
{
    uint32_t count = 0;
    FOR_EACH_BLOCK (block, graph)
        block->predecessors.count = 0;
    FOR_EACH_BLOCK (block, graph) {
        for (uint32_t i = 0; i < block->successors.count && !only_jumps(block); i++) {
            // A jump that is saved is a whole operation.
            float weight = block->successors.count == 1 ? 1.5F * block->frequency
                                                        : block->successors.items[i]->frequency;
            while (only_jumps(block->successors.items[i]))
                block->successors.items[i] = block->successors.items[i]->successors.items[0];
            block->successors.items[i]->predecessors.count++;
            block->successors.items[i]->predecessors.items[0] = block;
            if (!operation_is(block->last->operation, SWITCHES))
                edges[count++] = (Edge){block, block->successors.items[i], weight};
        }
    }
    return count;
}

// Whether only a few operations lead from the block's start to a test or a return.
static bool is_short_tail(const Block *block)
{
    for (int left = MOST_COPIED;; block = block->successors.items[0]) {
        FOR_EACH_NODE (node, block) {
            left -= node->operation != OP_leave_point;
            if (left < 0 || (node_flags(node) & (CALLS_OUT | SWITCHES)))
                return false;
        }
        if (block->successors.count != 1)
            return true;
    }
}

// Replaces the block's jump by a copy of what it jumps to. A copy writes the same slot as its original.
static void copy_tail(Graph *graph, Block *block)
{
    const Block *tail = block->successors.items[0];
    FOR_EACH_TAKEN_NODE (node, block) {
        if (node->operation != OP_jump)
            block_append(block, node);
    }
    LIST(struct Copy {
        const Node *original;
        Node *copy;
    })
    copies = {0};
    FOR_EACH_NODE (node, tail) {
        Node *copy = arena_copy(graph->arena, node, sizeof *node);
        copy->id = graph->node_count++;
        copy->inputs = arena_copy(graph->arena, node->inputs, node->input_count * sizeof(Node *));
        for (uint32_t i = 0; i < node->input_count; i++) {
            for (size_t earlier = 0; earlier < copies.count; earlier++) {
                if (node->inputs[i] == copies.items[earlier].original)
                    copy->inputs[i] = copies.items[earlier].copy;
            }
            copy->inputs[i]->uses += copy->inputs[i] == node->inputs[i];
        }
        LIST_ADD_IN(graph->arena, copies) = (struct Copy){node, copy};
        block_append(block, copy);
    }
    block->successors.count = 0;
    for (uint32_t i = 0; i < tail->successors.count; i++) {
        block_add_successor(graph, block, tail->successors.items[i]);
        tail->successors.items[i]->predecessors.count++;
    }
}

void lay_out_blocks(Graph *graph)
{
    Edge *edges = ARENA_NEW(graph->arena, Edge, 2 * graph->blocks.count);
    uint32_t edge_count = find_edges(graph, edges);
    qsort(edges, edge_count, sizeof *edges, compare_weights);
    Link *links = ARENA_NEW(graph->arena, Link, graph->blocks.count);
    FOR_EACH_BLOCK (block, graph)
        links[block->index].other_end = block;
    for (const Edge *edge = edges; edge < edges + edge_count; edge++) {
        Link *from = &links[edge->from->index];
        Link *to = &links[edge->to->index];
        Block *head = from->other_end;
        Block *tail = to->other_end;
        if (from->next != NULL || to->has_previous || head == edge->to)
            continue;
        from->next = edge->to;
        to->has_previous = true;
        links[head->index].other_end = tail;
        links[tail->index].other_end = head;
    }
    Block **order = ARENA_NEW(graph->arena, Block *, graph->blocks.count);
    uint32_t count = 0;
    FOR_EACH_BLOCK (head, graph) {
        if (!links[head->index].has_previous && !only_jumps(head)) {
            for (Block *block = head; block != NULL; block = links[block->index].next)
                order[count++] = block;
        }
    }
    graph->blocks.items = order;
    graph->blocks.count = count;
    for (uint32_t i = 0; i < count; i++)
        order[i]->index = i;
    for (uint32_t i = 0; i < count; i++) {
        Block *block = order[i];
        bool jumps = block->successors.count == 1 && block->successors.items[0]->index != i + 1;
        if (jumps && block->frequency >= 0.3F && is_short_tail(block->successors.items[0])) {
            while (block->successors.count == 1)
                copy_tail(graph, block);
        }
    }
}
