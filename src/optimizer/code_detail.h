// What the interpreter keeps about a method's unoptimised code: where its blocks and calls are, which is also
// where its counters are and where optimised code can hand back to it.
#pragma once

#include "runtime/frame.h"

// The words of count_hot. Those of count are the first of them.
typedef struct {
    uint32_t count;
    uint32_t threshold;
} HotCounter;

// The words of profile: the classes that a call's receiver has had.
typedef struct {
    Narrow classes[2];
    uint32_t counts[2];
    uint32_t other_count;
} ReceiverProfile;

enum { COUNT_HOT_WORDS = 1 + sizeof(HotCounter) / sizeof(uint32_t) };
enum { PROFILE_WORDS = 2 + sizeof(ReceiverProfile) / sizeof(uint32_t) };

typedef struct {
    uint32_t offset; // 0 if nothing reaches it, unless it is the first
    uint16_t bci;
    uint16_t subroutine;
} BlockStart;

typedef struct {
    uint32_t offset; // of the call, with its arguments in place
    uint16_t bci;
    bool profiled; // a profile operation comes just before it
} CallStart;

// Optimised code that takes over a running frame at the head of a loop.
typedef struct LoopEntry {
    struct LoopEntry *next;
    Narrow entry; // 0 once it has been dropped
    uint16_t bci;
} LoopEntry;

typedef struct CodeDetail {
    const BlockStart *blocks; // by FlowBlock.index
    const CallStart *calls;   // by bci, in a method with no subroutines
    uint32_t block_count;
    uint32_t call_count;
    uint32_t lock_slot; // where a synchronized method keeps the object that it locked
    uint32_t outgoing_slot;
    uint32_t entry_counter; // the offset of the count_hot that counts calls
    bool watched;
    bool counts_locks; // in the slot after `lock_slot`: see lock_balance.h
    bool optimizable;
    bool hoisting_failed; // a check that was moved out of a loop has failed
    bool guessing_failed; // a guess at a call has failed at the same place twice running
    uint32_t last_failed_guess;
    uint8_t dropped_count; // how often its optimised code has been dropped
    int optimizing;        // a thread is at work on it
    LoopEntry *loop_entries;
} CodeDetail;

static inline HotCounter *counter_at(const Code *code, uint32_t offset)
{
    return (HotCounter *)&code->words[offset + 1];
}

const CallStart *code_call_at(const Code *code, uint32_t bci);
const BlockStart *code_block_at(const Code *code, uint32_t bci, uint32_t subroutine);

// What the code has counted so far. `index` is a FlowBlock's.
uint32_t code_block_count(const Code *code, uint32_t index);
uint32_t code_call_count(const Code *code);
// How much of its bytecode has run.
uint32_t code_bytes_run(const Code *code, uint32_t bytecode_length);
ReceiverProfile code_receivers_at(const Code *code, uint32_t bci);
