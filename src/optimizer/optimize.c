// Runs the optimiser's passes.
#include "optimizer/optimize.h"

#include "optimizer/build/ssa.h"
#include "optimizer/emit/emit.h"
#include "optimizer/passes/passes.h"
#include "util/lock_order.h"

// Liveness takes a bit for each value in each block.
enum { MOST_NESTED_OBJECTS = 3, MOST_LIVENESS_BITS = 1 << 28 };

#ifdef NDEBUG
#define RUN_PASS(pass, in_ssa_form) pass(graph)
#else
#define RUN_PASS(pass, in_ssa_form) (pass(graph), check_graph(graph, #pass, in_ssa_form))
#endif

// An object that only a dissolved one pointed to can be dissolved in the next round.
static void dissolve_nested_objects(Graph *graph)
{
    if (graph->method->body->profile->dissolving_failed)
        return;
    for (int round = 0; round < MOST_NESTED_OBJECTS && dissolve_objects(graph); round++)
        remove_redundant_phis(graph);
}

static Code *finish(Graph *graph)
{
    RUN_PASS(remove_redundant_phis, true);
    RUN_PASS(dissolve_nested_objects, true);
    RUN_PASS(settle_constants, true);
    RUN_PASS(hoist_invariants, true);
    RUN_PASS(vectorize_loops, true);
    RUN_PASS(settle_constants, true);
    RUN_PASS(remove_dead_nodes, true);
    RUN_PASS(schedule_updates, true);
    RUN_PASS(assign_slots, true);
    if (graph->frame_slots > MOST_FRAME_SLOTS)
        return NULL;
    RUN_PASS(add_moves, false);
    RUN_PASS(lay_out_blocks, false);
    RUN_PASS(use_accumulators, false);
    return emit_code(graph);
}

Code *optimize_method(Method *method, bool at_loop, uint32_t bci)
{
    NO_COLLECTION_SCOPE;
    Arena scratch = {.scratch = true};
    Graph graph = {.arena = &scratch, .method = method, .entry_bci = bci};
    graph.dissolved = ARENA_NEW(&scratch, Node *, MOST_DISSOLVED_OBJECTS);
    ssa_build(&graph, at_loop);
    Code *code = (uint64_t)graph.node_count * graph.blocks.count > MOST_LIVENESS_BITS ? NULL : finish(&graph);
    arena_release(&scratch);
    return code;
}
