// Splits and joins the ways through the code, and keeps track of which block dominates which.
#include "optimizer/build/ssa.h"

Block *block_after(Builder *builder, Block *from, float frequency)
{
    Block *block = block_new(builder->graph);
    block->frequency = frequency;
    block->dominator = from;
    block->dominator_depth = from->dominator_depth + 1;
    block_link(builder->graph, from, block);
    return block;
}

static Block *common_dominator(Block *first, Block *second)
{
    while (first != second) {
        if (first->dominator_depth > second->dominator_depth)
            first = first->dominator;
        else
            second = second->dominator;
    }
    return first;
}

Path *path_save(Builder *builder, Path *others, Node *const *values, uint32_t count)
{
    Arena *arena = builder->graph->arena;
    Path *path = ARENA_NEW(arena, Path, 1);
    *path = (Path){others, builder->block, builder->loads,
                   count == 0 ? NULL : arena_copy(arena, values, count * sizeof(Node *))};
    return path;
}

void path_resume(Builder *builder, const Path *path)
{
    builder->block = path->block;
    builder->loads = path->loads;
}

void path_take_back(Builder *builder, const Path *path, Block *merge)
{
    path_resume(builder, path);
    path->block->successors.count = 0;
    merge->predecessors.count--;
}

Path *path_split(Builder *builder, Node *test, float frequency, float other_frequency)
{
    Block *from = builder->block;
    block_append(from, test);
    Block *holds = block_after(builder, from, frequency);
    builder->block = block_after(builder, from, other_frequency);
    learn_from_test(builder, test, false);
    Path *other = path_save(builder, NULL, NULL, 0);
    builder->block = holds;
    learn_from_test(builder, test, true);
    return other;
}

// What is known of a reference on every path is known of the phi.
static void infer_type(Builder *builder, Node *phi)
{
    phi->non_null = true;
    bool first = true;
    for (uint32_t i = 0; i < phi->input_count; i++) {
        Node *input = phi->inputs[i];
        builder->block = phi->block->predecessors.items[i];
        phi->non_null = phi->non_null && known_non_null(builder, input);
        if (node_is_null(input) || (!first && phi->type == NULL))
            continue;
        bool exact;
        Class *type = known_class(builder, input, &exact);
        phi->type = first || type == phi->type ? type : NULL;
        phi->exact = exact && phi->type != NULL && (first || phi->exact);
        first = false;
    }
}

static void infer_bounds(Builder *builder, Node *phi)
{
    for (uint32_t i = 0; i < phi->input_count; i++) {
        builder->block = phi->block->predecessors.items[i];
        Bounds bounds = known_bounds(builder, phi->inputs[i]);
        phi->bounds = i == 0 ? bounds : bounds_union(phi->bounds, bounds);
    }
}

static Node *merge_value(Builder *builder, Block *block, const Path *paths, uint32_t index)
{
    Node *first = paths->values[index];
    bool differs = false;
    for (const Path *path = paths; path != NULL; path = path->next) {
        if (path->values[index] == NULL)
            return NULL;
        differs |= !node_same_value(path->values[index], first);
    }
    if (!differs)
        return first;
    Node *phi = phi_new(builder->graph, block, first->kind);
    for (const Path *path = paths; path != NULL; path = path->next)
        phi_add_input(builder->graph, phi, path->values[index]);
    if (phi->kind == 'A')
        infer_type(builder, phi);
    else if (phi->kind == 'I')
        infer_bounds(builder, phi);
    return phi;
}

void paths_merge(Builder *builder, Path *paths, Node **values, uint32_t count, uint16_t scope)
{
    if (paths->next == NULL) {
        path_resume(builder, paths);
        for (uint32_t i = 0; i < count; i++)
            values[i] = paths->values[i];
        return;
    }
    Block *block = block_after(builder, paths->block, paths->block->frequency);
    builder->loads = paths->loads;
    for (const Path *path = paths->next; path != NULL; path = path->next) {
        block_link(builder->graph, path->block, block);
        block->frequency += path->block->frequency;
        block->dominator = common_dominator(block->dominator, path->block);
        builder->loads = loads_in_common(builder, builder->loads, path->loads);
    }
    block->dominator_depth = block->dominator->dominator_depth + 1;
    block->merged_paths = paths;
    block->merged_in_scope = scope;
    for (uint32_t i = 0; i < count; i++)
        values[i] = merge_value(builder, block, paths, i);
    builder->block = block;
}
