// When to optimise a method, and when to drop its optimised code again. Nothing here collects.
//
// A method is cold at first, and nothing of it is counted. Once it is warm, the interpreter counts its calls,
// its branches and the classes of its receivers. Once it is hot, it is optimised from those counts.
#pragma once

#include "optimizer/profile.h"
#include "optimizer/run/deoptimize.h"

// Takes the N of -Xhot=N, or 0. Returns second_tier.first_patience.
int32_t hot_start(uint32_t threshold);
// Until this is called, methods stay cold unless a threshold was given. The forecast may be NULL.
void hot_allow(const uint8_t *forecast);

// second_tier.note_call and note_loop.
void hot_note_call(Method *method);
bool hot_note_loop(Thread *thread);

// The code that takes a frame over at that loop, or 0.
Narrow hot_loop_entry(const Method *method, uint32_t bci);

// `optimized` is being left at one place, for the `count`th time.
void hot_note_exit(const Code *optimized, const SavedFrame *place, uint32_t count);
// No more calls or loops are to enter `optimized`. Returns whether any still did.
bool hot_drop_code(const Code *optimized);
// The same, and each frame that is running it goes back to the interpreter at its next leave point.
void hot_invalidate(Code *optimized);
