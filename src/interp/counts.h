// What the interpreter counts in a warm method, so that the second tier knows which code is worth its while.
//
// `body->counts` has a word for each byte of the code. The word of an instruction's first byte says how often
// a branch or an exception has led there. That of a call's second byte points to its Receivers, or is 0.
#pragma once

#include "interp/body.h"
#include "interp/rules.h"
#include "runtime/second_tier.h"

// The first two classes that a call's receiver has had, and how often it had each.
typedef struct {
    Narrow classes[2];
    uint32_t counts[2];
    uint32_t other_count;
} Receivers;

// Threads may race and lose counts, which does no harm.
RULE void count_arrival(const MethodBody *body, const uint8_t *pc)
{
    if (body->counts != NULL)
        body->counts[pc - body->code]++;
}

RULE void count_receiver(const MethodBody *body, const Frame *frame, const uint8_t *pc, const Class *class)
{
    if (body->counts == NULL)
        return;
    Receivers *seen = widen(body->counts[pc - body->code + 1]);
    if (LIKELY(seen != NULL && seen->classes[0] == narrow(class)))
        seen->counts[0]++;
    else
        second_tier.note_receiver(frame->method, pc - body->code, class);
}
