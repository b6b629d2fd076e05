// What the optimiser learns of a method before it reads the code: how often each block has run, an order in
// which to read the blocks, the loops, and which locals are still needed where.
#pragma once

#include "classfile/flow.h"
#include "optimizer/profile.h"
#include "util/list.h"

// A bit for each local that the flow analysis follows, by its number there.
typedef uint64_t *LocalSet;

typedef struct {
    uint16_t pc;
    uint16_t local;
    bool writes;
} LocalUse;

typedef struct SurveyBlock {
    FlowBlock *flow;
    LIST(struct SurveyBlock *) successors; // a test's jump comes first
    LIST(struct SurveyBlock *) catchers;   // the handlers that cover it, if they have run
    uint32_t ways_in;
    uint32_t count;    // of its runs so far
    uint32_t position; // in Survey.order
    bool included;     // in the optimised code
    bool heads_loop;
    bool has_handler;
    bool throws;
    uint32_t loop_end; // no block of its loop comes later in the order
    LIST(LocalUse) uses;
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
    uint32_t set_words; // of each LocalSet
    LocalSet scratch;
} Survey;

// For code that is entered at `entry_bci`. It includes the blocks that have run, but not the loops that
// enclose the entry: those get code of their own, in which they are still proper loops.
const Survey *survey_method(Arena *arena, Method *method, uint32_t entry_bci);

// The locals that are needed once the instruction at `bci` of `block` has begun. The next call
// overwrites the set.
LocalSet survey_live_at(const Survey *survey, const SurveyBlock *block, uint32_t bci);
// About how often control has gone from `block` to `successor`.
uint32_t survey_edge_count(const SurveyBlock *block, const SurveyBlock *successor);

// Whether nothing writes the first local.
bool survey_keeps_receiver(const Survey *survey);

static inline bool local_set_has(const uint64_t *set, uint32_t local)
{
    return set[local / 64] >> local % 64 & 1;
}
