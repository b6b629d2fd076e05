// Covers code with the fewest runs, by dynamic programming from its end.
#include "interp/fusion.h"

#include "interp/execute.h"

// 0 if no run goes on that way.
static uint32_t extend_run(uint32_t run, Variant next)
{
    uint32_t key = (run + 1) << 16 | next;
    for (uint32_t index = run_step_hash(key);; index++) {
        const RunStep *step = &run_steps[index & run_step_mask];
        if (step->key == key || step->key == 0)
            return step->run;
    }
}

void fuse_operations(Arena *scratch, Code *code, const PlacedOperation *operations, uint32_t count)
{
    uint32_t *dispatches_from = ARENA_NEW(scratch, uint32_t, count + 1);
    for (uint32_t first = count; first-- > 0;) {
        uint32_t run = operations[first].variant;
        uint32_t best = run;
        uint32_t fewest = dispatches_from[first + 1];
        for (uint32_t last = first + 1; last < count; last++) {
            run = extend_run(run, operations[last].variant);
            if (run == 0)
                break;
            if (run < handler_count && dispatches_from[last + 1] <= fewest) {
                best = run;
                fewest = dispatches_from[last + 1];
            }
        }
        dispatches_from[first] = fewest + 1;
        code->words[operations[first].offset] = narrow(handler_addresses[best]);
    }
}
