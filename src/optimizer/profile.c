// Starts a method's counting, and reads what has been counted.
#include "optimizer/profile.h"

#include "optimizer/build/lock_balance.h"
#include "optimizer/code.h"

// Half of the room is left for the methods that are inlined, and for the optimiser's own values.
static bool can_be_optimized(const Method *method)
{
    const Flow *flow = method->body->flow;
    return (flow == NULL || flow->subroutine_count == 1) &&
           method->body->frame_slots <= MOST_FRAME_SLOTS / 2 &&
           (method->class->trusted || locks_are_balanced(method));
}

bool profile_start(Method *method, uint32_t call_threshold)
{
    if (!can_be_optimized(method))
        return false;
    MethodBody *body = method->body;
    Arena *arena = &method->class->loader->arena;
    Profile *profile = ARENA_NEW(arena, Profile, 1);
    profile->lock.rank = RANK_PROFILE;
    profile->start.threshold = call_threshold;
    // The counts come first, so that a thread that sees the profile sees them too.
    __sync_bool_compare_and_swap(&body->counts, NULL, ARENA_NEW(arena, uint32_t, method->info->code->length));
    __sync_bool_compare_and_swap(&body->profile, NULL, profile);
    return true;
}

uint32_t profile_bytes_run(const Method *method, uint32_t limit)
{
    const CodeAttribute *code = method->info->code;
    uint32_t bytes = 0;
    bool has_run = profile_call_count(method) > 0;
    for (uint32_t bci = 0; bci < code->length && bytes <= limit;) {
        Instruction instruction = bytecode_decode(code->bytes, bci);
        has_run |= method->body->counts[bci] > 0;
        bytes += has_run ? instruction.length : 0;
        has_run &= bytecode_falls_through(instruction.opcode) && !bytecode_branches(instruction.opcode);
        bci += instruction.length;
    }
    return bytes;
}

Receivers profile_receivers(const Method *method, uint32_t bci)
{
    const Receivers *seen = widen(method->body->counts[bci + 1]);
    return seen != NULL ? *seen : (Receivers){0};
}

bool class_outlives(const Class *class, const Class *user)
{
    if (class->loader->roots.permanent)
        return true;
    const ClassLoader *loader = user->loader;
    while (loader != NULL && loader != class->loader)
        loader = loader->parent;
    return loader != NULL;
}

void profile_note_receiver(Method *method, uint32_t bci, const Class *class)
{
    uint32_t *word = &method->body->counts[bci + 1];
    if (*word == 0)
        __atomic_store_n(word, narrow(ARENA_NEW(&method->class->loader->arena, Receivers, 1)),
                         __ATOMIC_RELEASE);
    Receivers *seen = widen(*word);
    if (seen->classes[1] == narrow(class)) {
        seen->counts[1]++;
    } else if (seen->classes[1] != 0 || !class_outlives(class, method->class)) {
        seen->other_count++;
    } else {
        int place = seen->classes[0] != 0;
        seen->classes[place] = narrow(class);
        seen->counts[place] = 1;
    }
}
