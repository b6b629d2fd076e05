// Works out how many rounds of a loop are safe, and runs them in blocks.
#include "optimizer/run/vector.h"

#include "interp/rules.h"
#include "optimizer/emit/bit_arithmetic.h"

#include <string.h>
#include <sys/param.h>
#if __has_include(<sys/platform/x86.h>)
#include <sys/platform/x86.h>
#endif

// The values of a few steps for this many rounds fit in the processor's first cache.
enum { BLOCK_ROUNDS = 256 };

_Thread_local Slot vector_results[MOST_VECTOR_STEPS];

#define FOR_EACH_ROUND(round) for (int round = 0; round < count; round++)
#define FOR_EACH_STEP(step)                                                                                  \
    for (const VectorStep *step = plan->steps; step < plan->steps + plan->step_count; step++)

// The cases of these two are made from the bodies in operations.def.
static void compute(const VectorStep *step, int count, void *restrict out, const void *in_a, const void *in_b,
                    const void *in_c)
{
    const uint32_t x = step->immediates[0], y = step->immediates[1], z = step->immediates[2];
    switch (step->operation) {
#include "vector_computations.inc"
    default:
        fatal("operation %d cannot run in blocks", step->operation);
    }
}

static void reduce(Operation operation, int count, Slot *result, const void *in_b)
{
    switch (operation) {
#include "vector_reductions.inc"
    default:
        fatal("operation %d cannot reduce a block", operation);
    }
}

#define CONVERT(To, to, From, from)                                                                          \
    FOR_EACH_ROUND (round)                                                                                   \
    ((To *)(to))[round] = (To)((const From *)(from))[round]

static void *element_address(Ref array, int32_t index)
{
    return ARRAY_ELEMENTS(char, array) + ((size_t)index << object_class(array)->shape.element_shift);
}

// Returns where the values are: in `buffer`, or still in the array.
static const void *load(const VectorPlan *plan, Operation operation, int count, Ref array, int32_t index,
                        void *restrict buffer)
{
    const void *elements = element_address(array, index);
    if (operation == OP_load_b)
        CONVERT(int32_t, buffer, int8_t, elements);
    else if (operation == OP_load_c)
        CONVERT(int32_t, buffer, uint16_t, elements);
    else if (operation == OP_load_s)
        CONVERT(int32_t, buffer, int16_t, elements);
    else if (plan->copies_loads)
        memcpy(buffer, elements, (size_t)count << object_class(array)->shape.element_shift);
    else
        return elements;
    return buffer;
}

static void store(Operation operation, int count, Ref array, int32_t index, const void *values)
{
    void *elements = element_address(array, index);
    if (operation == OP_store_b) {
        int8_t mask = byte_for_array(array, -1);
        FOR_EACH_ROUND (round)
            ((int8_t *)elements)[round] = (int8_t)(((const int32_t *)values)[round] & mask);
    } else if (operation == OP_store_s) {
        CONVERT(int16_t, elements, int32_t, values);
    } else {
        memmove(elements, values, (size_t)count << object_class(array)->shape.element_shift);
    }
}

static void repeat(const VectorStep *step, int count, Slot value, void *buffer)
{
    if (step->operation == OP_move_j || step->operation == OP_move_d)
        FOR_EACH_ROUND (round)
            ((int64_t *)buffer)[round] = value.j;
    else
        FOR_EACH_ROUND (round)
            ((int32_t *)buffer)[round] = value.i;
}

static bool is_access(const VectorStep *step)
{
    return step->kind >= VECTOR_LOAD;
}

// Null's length reads as 0, so a null array allows no round.
static int32_t count_safe_rounds(const VectorPlan *plan, const Slot *arguments)
{
    int64_t rounds = INT32_MAX;
    for (const VectorBound *bound = plan->bounds; bound < plan->bounds + plan->bound_count; bound++) {
        int64_t distance = (int64_t)arguments[bound->limit].i - arguments[bound->start].i;
        rounds = MIN(rounds, plan->stride * distance + bound->includes_limit);
    }
    FOR_EACH_STEP (step) {
        if (!is_access(step))
            continue;
        Ref array = arguments[step->array].ref;
        int32_t first = arguments[step->start].i;
        if (!array_has_index(array, first))
            return 0;
        rounds = MIN(rounds, plan->stride > 0 ? array_length(array) - first : first + 1);
    }
    return (int32_t)MAX(rounds, 0);
}

// A block runs one step for all its rounds before the next step. That changes the order of two accesses to
// one element if the later step makes its access in an earlier round, so those rounds must not share a block.
static int32_t longest_safe_block(const VectorPlan *plan, const Slot *arguments)
{
    int32_t longest = BLOCK_ROUNDS;
    FOR_EACH_STEP (later) {
        for (const VectorStep *earlier = plan->steps; is_access(later) && earlier < later; earlier++) {
            if (!is_access(earlier) || (earlier->kind == VECTOR_LOAD && later->kind == VECTOR_LOAD) ||
                arguments[earlier->array].ref != arguments[later->array].ref)
                continue;
            int32_t lead = plan->stride * (arguments[later->start].i - arguments[earlier->start].i);
            longest = lead > 0 ? MIN(longest, lead) : longest;
        }
    }
    return longest;
}

static int32_t run_blocks(const Thread *thread, const VectorPlan *plan, const Slot *arguments)
{
    FOR_EACH_STEP (step) {
        if (step->kind == VECTOR_REDUCE)
            vector_results[step - plan->steps] = arguments[step->start];
    }
    int32_t rounds = count_safe_rounds(plan, arguments), done = 0, longest;
    if (rounds < FEWEST_VECTOR_ROUNDS ||
        (longest = longest_safe_block(plan, arguments)) < FEWEST_VECTOR_ROUNDS)
        return 0;
    Slot buffers[plan->step_count][BLOCK_ROUNDS];
    const void *values[MOST_VECTOR_STEPS];
    // If a collection is waiting for this thread, the loop itself has to poll.
    while (done < rounds && thread->stack_limit != 0) {
        int count = MIN(longest, rounds - done);
        // A block lies in the order of the arrays, even in a loop that counts down.
        int32_t offset = plan->stride > 0 ? done : 1 - done - count;
        for (int i = 0; i < plan->step_count; i++) {
            const VectorStep *step = &plan->steps[i];
            const uint8_t *inputs = step->inputs;
            int32_t first = arguments[step->start].i + offset;
            values[i] = buffers[i];
            if (step->kind == VECTOR_COMPUTE)
                compute(step, count, buffers[i], values[inputs[0]], values[inputs[1]], values[inputs[2]]);
            else if (step->kind == VECTOR_LOAD)
                values[i] = load(plan, step->operation, count, arguments[step->array].ref, first, buffers[i]);
            else if (step->kind == VECTOR_STORE)
                store(step->operation, count, arguments[step->array].ref, first, values[inputs[0]]);
            else if (step->kind == VECTOR_REDUCE)
                reduce(step->operation, count, &vector_results[i], values[inputs[0]]);
            else if (step->kind == VECTOR_COUNT)
                FOR_EACH_ROUND (round)
                    ((int32_t *)buffers[i])[round] = first + round;
            else if (done == 0)
                repeat(step, count, arguments[step->start], buffers[i]);
        }
        done += count;
    }
    return done;
}

#ifdef CPU_FEATURE_ACTIVE
// The same code, compiled again for vectors that are twice as wide.
__attribute__((target("avx2"), flatten)) static int32_t
run_with_avx2(const Thread *thread, const VectorPlan *plan, const Slot *arguments)
{
    return run_blocks(thread, plan, arguments);
}
#endif

int32_t vector_run(const Thread *thread, const VectorPlan *plan, const Slot *arguments)
{
#ifdef CPU_FEATURE_ACTIVE
    if (CPU_FEATURE_ACTIVE(AVX2))
        return run_with_avx2(thread, plan, arguments);
#endif
    return run_blocks(thread, plan, arguments);
}
