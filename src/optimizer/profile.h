// What the optimiser knows of a warm method: what the interpreter has counted in it (see interp/counts.h),
// and how its optimised code has fared.
#pragma once

#include "interp/counts.h"

// A place at which optimised code can take over: the start of the method, or the head of a loop.
typedef struct {
    Narrow entry;       // of its code; 0 while it has none
    uint32_t threshold; // the count there at which it gets some, or NEVER
    bool is_requested;  // its count has reached the threshold once
} WayIn;

#define NEVER UINT32_MAX

typedef struct Profile {
    WayIn start;
    Table loops; // WayIns by the address of their bytecode, for the loops that are hot or soon will be
    struct Code *newest_code;
    bool has_loop_code;
    bool hoisting_failed;   // a check that was moved out of a loop has failed
    bool guessing_failed;   // a guess at a call has failed at the same place twice running
    bool dissolving_failed; // the heap had no room for the objects that the code had left unmade
    uint32_t last_failed_guess;
    uint8_t dropped_count; // how often its optimised code has been dropped
    Lock lock;             // for changing its ways in; a thread that finds it taken goes on interpreting
} Profile;

// Gives the method a profile, and starts the counting. False for one that can never be optimised.
bool profile_start(Method *method, uint32_t call_threshold);

// NULL unless the method is warm.
static inline Profile *method_profile(const Method *method)
{
    const MethodBody *body = method_body(method);
    return body != NULL ? __atomic_load_n(&body->profile, __ATOMIC_ACQUIRE) : NULL;
}

// These are for a warm method.
static inline uint32_t profile_call_count(const Method *method)
{
    return method->body->call_count;
}

// How much of its bytecode has run, or some number above `limit`.
uint32_t profile_bytes_run(const Method *method, uint32_t limit);
Receivers profile_receivers(const Method *method, uint32_t bci);
// second_tier.note_receiver.
void profile_note_receiver(Method *method, uint32_t bci, const Class *class);

// Whether code of `user` may name `class`, which it can if the class lives at least as long.
bool class_outlives(const Class *class, const Class *user);
