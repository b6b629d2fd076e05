// Runs many rounds of a simple loop over arrays, each of its operations for a whole block of rounds at a
// time. The C compiler turns such a run into vector instructions, and nothing is dispatched within it.
//
// It runs only rounds that are sure to neither throw nor leave the loop. The loop itself then goes on from
// where those ended. passes/vectorize.c makes the plans.
#pragma once

#include "optimizer/emit/operation.h"
#include "runtime/thread.h"

enum { MOST_VECTOR_STEPS = 24, MOST_VECTOR_BOUNDS = 3, FEWEST_VECTOR_ROUNDS = 16 };

typedef enum {
    VECTOR_REPEAT,  // `start` in every round
    VECTOR_COUNT,   // `start` in the first round, and then one more or one less in each
    VECTOR_COMPUTE, // a PURE operation
    VECTOR_REDUCE,  // the same, on its own last result and one input; that begins as `start`
    VECTOR_LOAD,    // from `array`, at an index that counts from `start`
    VECTOR_STORE,
} VectorStepKind;

// `start` and `array` are slots among the arguments, and the inputs are earlier steps.
typedef struct {
    uint8_t kind; // VectorStepKind
    uint8_t start, array;
    uint8_t inputs[MAX_INPUTS];
    uint16_t operation; // of VECTOR_REPEAT, the move for its type
    uint32_t immediates[3];
} VectorStep;

// The loop goes on while a value that counts from `start` has not reached `limit`, or has not passed it.
typedef struct {
    uint8_t start, limit;
    bool includes_limit;
} VectorBound;

typedef struct {
    int8_t stride;     // 1 or -1, for all that counts
    bool copies_loads; // a store may change an element before its old value has been used
    uint8_t step_count, bound_count;
    VectorBound bounds[MOST_VECTOR_BOUNDS];
    VectorStep steps[MOST_VECTOR_STEPS];
} VectorPlan;

// By step: the results of VECTOR_REDUCE, for the operations that directly follow the run.
extern _Thread_local Slot vector_results[MOST_VECTOR_STEPS];

// Returns how many rounds it has run, which may be none. Never collects or throws.
int32_t vector_run(const Thread *thread, const VectorPlan *plan, const Slot *arguments);
