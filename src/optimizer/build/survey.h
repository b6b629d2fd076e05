// What the optimiser learns of a method before it reads the code: how often each block has run, an order in
// which to read the blocks, the loops, and which locals are still needed where.
#pragma once

#include "classfile/flow.h"
#include "optimizer/code_detail.h"

// A method with more locals than these is not optimised.
typedef struct {
    uint64_t words[4];
} LocalSet;

typedef struct {
    uint16_t pc;
    uint16_t slot;
    bool writes;
} LocalUse;

typedef struct SurveyBlock {
    FlowBlock *flow;
    struct SurveyBlock **successors; // a test's jump comes first
    uint32_t successor_count;
    uint32_t predecessor_count;
    uint32_t count;    // of its runs so far
    uint32_t position; // in Survey.order
    bool included;     // in the optimised code
    bool heads_loop;
    bool has_handler;
    bool throws;
    uint32_t loop_end; // no block of its loop comes later in the order
    LocalUse *uses;
    uint32_t use_count;
    LocalSet live_in;
    LocalSet live_out;
    LocalSet live_in_handlers;
    LocalSet written; // of a loop's head: anywhere in the loop
} SurveyBlock;

typedef struct {
    Method *method;
    const Flow *flow;
    SurveyBlock *blocks; // by FlowBlock.index
    SurveyBlock **order; // the included ones, each after those that lead to it from outside its loops
    uint32_t order_count;
} Survey;

// For code that is entered at `entry_bci`. It includes the blocks that have run, but not the loops that
// enclose the entry: those get code of their own, in which they are still proper loops.
const Survey *survey_method(Arena *arena, Method *method, uint32_t entry_bci);

// The locals that are needed once the instruction at `bci` of `block` has begun.
LocalSet survey_live_at(const SurveyBlock *block, uint32_t bci);
// About how often control has gone from `block` to `successor`.
uint32_t survey_edge_count(const SurveyBlock *block, const SurveyBlock *successor);

// Whether nothing writes the first local.
bool survey_keeps_receiver(const Survey *survey);

static inline bool local_set_has(const LocalSet *set, uint32_t slot)
{
    return set->words[slot / 64] >> slot % 64 & 1;
}
