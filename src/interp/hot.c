// Counts towards optimisation.
#include "interp/hot.h"

#include "interp/execute.h"

enum { CALL_THRESHOLD = 1000, LOOP_THRESHOLD = 4000, COUNT_HOT_WORDS = 3 };

uint32_t hot_call_threshold(void)
{
    return interpreter_options.hot_threshold != 0 ? interpreter_options.hot_threshold : CALL_THRESHOLD;
}

uint32_t hot_loop_threshold(void)
{
    return interpreter_options.hot_threshold != 0 ? interpreter_options.hot_threshold : LOOP_THRESHOLD;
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

void profile_new_receiver(ReceiverProfile *profile, const Class *class, const Slot *frame)
{
    const Method *method = widen(code_at_entry(frame_header(frame)->entry)->scopes[0].method);
    if (!class_outlives(class, method->class)) {
        profile->other_count++;
        return;
    }
    int place = profile->classes[0] != 0;
    profile->classes[place] = narrow(class);
    profile->counts[place] = 1;
}

uint32_t *method_became_hot(Thread *thread)
{
    ((HotCounter *)(thread->pc + 1))->threshold = UINT32_MAX;
    return thread->pc + COUNT_HOT_WORDS;
}

void hot_note_exit(UNUSED const Code *optimized, UNUSED uint32_t count)
{
}
