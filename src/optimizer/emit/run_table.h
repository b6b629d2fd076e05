// A set of runs of operations, and the best way to cover code with them. The VM and the tools share this.
#pragma once

#include "util/basics.h"

// The number of a handler. The variants of single operations come first, then the fused runs.
typedef uint16_t Variant;

enum { RUN_TABLE_SIZE = 1 << 15, MAX_RUN_LENGTH = 8 };

// A run is spelt out step by step: `key` is the run so far and the next variant, and `run` the longer one.
typedef struct {
    uint32_t key;
    uint32_t run;
} RunStep;

typedef struct {
    uint32_t handler_count; // a run from this number up is only the start of others
    RunStep steps[RUN_TABLE_SIZE];
} RunTable;

typedef struct {
    Variant variants[MAX_RUN_LENGTH];
    int length;
} Run;

// Where the step is, or would be put.
static inline uint32_t run_table_place(const RunTable *table, uint32_t key)
{
    uint32_t place = (key * 0x9e3779b1U >> 16) % RUN_TABLE_SIZE;
    while (table->steps[place].key != key && table->steps[place].key != 0)
        place = (place + 1) % RUN_TABLE_SIZE;
    return place;
}

static inline uint32_t run_step_key(uint32_t run, Variant next)
{
    return (run + 1) << 16 | next;
}

// Fills an empty table. The runs are numbered from `variant_count`. False if they are too many.
static inline bool run_table_fill(RunTable *table, uint32_t variant_count, const Run *runs,
                                  uint32_t run_count)
{
    uint32_t next_prefix = table->handler_count = variant_count + run_count;
    // Shorter runs go first, so that a run that begins another has its number by then.
    for (int length = 2; length <= MAX_RUN_LENGTH; length++) {
        for (uint32_t i = 0; i < run_count; i++) {
            uint32_t so_far = runs[i].variants[0];
            for (int next = 1; next < length && runs[i].length == length; next++) {
                uint32_t key = run_step_key(so_far, runs[i].variants[next]);
                RunStep *step = &table->steps[run_table_place(table, key)];
                if (step->key == 0)
                    *step = (RunStep){key, next == length - 1 ? variant_count + i : next_prefix++};
                so_far = step->run;
            }
            if (next_prefix - variant_count > RUN_TABLE_SIZE * 3 / 4)
                return false;
        }
    }
    return true;
}

typedef struct {
    Variant variant;
    Variant handler;    // of the best run that starts here
    uint8_t run_length; // of that run
    uint32_t offset;    // in the code
    float goes_on;      // how likely the next operation is to follow it
    float dispatches;   // how many to expect from here until a jump
} PlacedOperation;

// Finds the cover that is expected to take the fewest dispatches, by dynamic programming from the end.
static inline void run_table_cover(const RunTable *table, PlacedOperation *operations, uint32_t count)
{
    for (uint32_t first = count; first-- > 0;) {
        float fewest = (float)count, reaches_end = 1;
        uint32_t run = operations[first].variant;
        for (uint32_t end = first + 1;; end++) {
            reaches_end *= operations[end - 1].goes_on;
            float rest = end < count ? reaches_end * operations[end].dispatches : 0;
            if (run < table->handler_count && rest <= fewest) {
                operations[first].handler = run;
                operations[first].run_length = end - first;
                fewest = rest;
            }
            run = end < count
                      ? table->steps[run_table_place(table, run_step_key(run, operations[end].variant))].run
                      : 0;
            if (run == 0)
                break;
        }
        operations[first].dispatches = fewest + 1;
    }
}
