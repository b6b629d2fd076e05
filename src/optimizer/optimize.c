// Runs the optimiser's passes.
#include "optimizer/optimize.h"

#include "optimizer/build/ssa.h"
#include "optimizer/emit/emit.h"
#include "optimizer/passes/passes.h"

// Liveness takes a bit for each value in each block.
enum { MOST_NESTED_OBJECTS = 3, MOST_LIVENESS_BITS = 1 << 28 };

static Code *finish(Graph *graph)
{
    remove_redundant_phis(graph);
    for (int round = 0; round < MOST_NESTED_OBJECTS && dissolve_objects(graph); round++)
        remove_redundant_phis(graph);
    settle_constants(graph);
    hoist_invariants(graph);
    settle_constants(graph);
    remove_dead_nodes(graph);
    schedule_updates(graph);
    assign_slots(graph);
    add_moves(graph);
    lay_out_blocks(graph);
    use_accumulators(graph);
    return emit_code(graph);
}

Code *optimize_method(Method *method, bool at_loop, uint32_t bci)
{
    Arena scratch = {.scratch = true};
    Graph graph = {.arena = &scratch, .method = method, .tier = TIER_OPTIMIZED};
    graph.dissolved = ARENA_NEW(&scratch, Node *, MOST_DISSOLVED_OBJECTS);
    ssa_build(&graph, at_loop, bci);
    Code *code = (uint64_t)graph.node_count * graph.block_count > MOST_LIVENESS_BITS ? NULL : finish(&graph);
    arena_release(&scratch);
    return code;
}
