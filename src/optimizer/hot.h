// When to optimise a method, and when to drop its optimised code again.
#pragma once

#include "optimizer/code_detail.h"
#include "optimizer/run/deoptimize.h"

uint32_t hot_call_threshold(void);
uint32_t hot_loop_threshold(void);

// The count_hot at which the top frame stands has reached its threshold. Returns where to go on: the next
// operation, or optimised code that takes the frame over. Never collects.
uint32_t *method_became_hot(Thread *thread);

// `optimized` is being left at one place, for the `count`th time.
void hot_note_exit(const Code *optimized, const SavedFrame *place, uint32_t count);

// Whether code of `user` may name `class`, which it can if the class lives at least as long.
bool class_outlives(const Class *class, const Class *user);

void profile_new_receiver(ReceiverProfile *profile, const Class *class, const Slot *frame);

static inline void profile_receiver(ReceiverProfile *profile, Narrow class, const Slot *frame)
{
    if (class == profile->classes[0])
        profile->counts[0]++;
    else if (class == profile->classes[1])
        profile->counts[1]++;
    else if (profile->classes[1] != 0 || class == 0)
        profile->other_count++;
    else
        profile_new_receiver(profile, widen(class), frame);
}
