// Decides when a method or one of its loops is optimised, and when that code is dropped.
#include "optimizer/hot.h"

#include "optimizer/optimize.h"

// Optimising a bytecode costs about as much as interpreting it this often.
static uint32_t call_threshold = 300, loop_threshold = 1500;
static bool threshold_was_given;
// How many calls and rounds pass between two looks at a warm method's counts.
static int32_t patience_while_warm = 31;

// A method whose loop is hot after this many calls will be called again soon enough.
enum { CALLS_OF_A_BUSY_METHOD = 20, PATIENCE_WHILE_COLD = 16 };

int32_t hot_start(uint32_t threshold)
{
    if (threshold == 0)
        return PATIENCE_WHILE_COLD;
    threshold_was_given = true;
    call_threshold = loop_threshold = threshold;
    patience_while_warm =
        threshold / 16 < (uint32_t)patience_while_warm ? (int32_t)threshold / 16 : patience_while_warm;
    return 0;
}

static HotLoop *find_loop(const Method *method, uint32_t bci)
{
    return table_get(&method->body->profile->loops, method->body->code + bci);
}

Narrow hot_loop_entry(const Method *method, uint32_t bci)
{
    const HotLoop *loop = find_loop(method, bci);
    return loop != NULL ? __atomic_load_n(&loop->entry, __ATOMIC_ACQUIRE) : 0;
}

// The loop is to be optimised after so many more rounds. Only the thread that is `optimizing` may add a loop.
static HotLoop *wait_for_rounds(const Method *method, uint32_t bci, uint32_t rounds)
{
    Arena *arena = &method->class->loader->arena;
    HotLoop *loop = find_loop(method, bci);
    if (loop == NULL) {
        loop = ARENA_NEW(arena, HotLoop, 1);
        table_put(&method->body->profile->loops, arena, method->body->code + bci, loop);
    }
    loop->threshold = method->body->counts[bci] + rounds;
    return loop;
}

static void wait_for_calls(const Method *method, uint32_t calls)
{
    if (method->body->profile->call_threshold != UINT32_MAX)
        method->body->profile->call_threshold = profile_call_count(method) + calls;
}

// Code for a loop ends where an enclosing loop goes round. That gets its own once all of its body has run.
static void hurry_enclosing_loops(const Method *method, uint32_t bci)
{
    const CodeAttribute *code = method->info->code;
    for (uint32_t pc = bci; pc < code->length;) {
        Instruction instruction = bytecode_decode(code->bytes, pc);
        pc += instruction.length;
        if (bytecode_branches(instruction.opcode) && (uint32_t)instruction.target < bci)
            wait_for_rounds(method, instruction.target, 2);
    }
    wait_for_calls(method, 2);
}

// A method with a prelude cannot be jumped to straight from optimised code.
static void set_entry(Method *method, Narrow entry)
{
    __atomic_store_n(&method->body->optimized, entry, __ATOMIC_RELEASE);
    __atomic_store_n(&method->entry, method->body->has_prelude ? 0 : entry, __ATOMIC_RELEASE);
}

static void optimize_for_calls(Method *method)
{
    const Code *code = optimize_method(method, false, 0);
    if (code != NULL)
        set_entry(method, narrow(code->words));
    else
        method->body->profile->call_threshold = UINT32_MAX;
}

static void optimize_for_loop(Method *method, uint32_t bci)
{
    const Code *code = optimize_method(method, true, bci);
    HotLoop *loop = wait_for_rounds(method, bci, 0);
    if (code == NULL) {
        loop->threshold = UINT32_MAX;
        return;
    }
    __atomic_store_n(&loop->entry, narrow(code->words), __ATOMIC_RELEASE);
    method->body->profile->has_loop_code = true;
    hurry_enclosing_loops(method, bci);
}

// One thread at a time changes a method's code. Any other goes on interpreting meanwhile.
static bool try_lock(Profile *profile)
{
    return __sync_bool_compare_and_swap(&profile->optimizing, 0, 1);
}

static void unlock(Profile *profile)
{
    __atomic_store_n(&profile->optimizing, 0, __ATOMIC_RELEASE);
}

static bool lacks_code_for_calls(const Method *method)
{
    return method->body->optimized == 0 && method->body->profile->call_threshold != UINT32_MAX;
}

// Counts the call or the round at `count` that has made the method warm.
static void warm_up(Method *method, int count)
{
    bool counts = profile_start(method);
    method->body->patience = counts ? patience_while_warm : INT32_MAX;
    if (counts) {
        method->body->counts[count]++;
        method->body->profile->call_threshold = call_threshold;
    }
}

static void look_at_calls(Method *method, Profile *profile)
{
    // A frame that has left a loop's code, perhaps to catch an exception, should get back into it at once.
    method->body->patience = profile->has_loop_code ? 0 : patience_while_warm;
    uint32_t calls = profile_call_count(method);
    if (calls > 0 && calls >= profile->call_threshold && lacks_code_for_calls(method) && try_lock(profile)) {
        optimize_for_calls(method);
        unlock(profile);
    }
}

void hot_note_call(Method *method)
{
    Profile *profile = method_profile(method);
    if (profile == NULL)
        warm_up(method, -1);
    else
        look_at_calls(method, profile);
}

bool hot_note_loop(Thread *thread)
{
    Method *method = thread->frame->method;
    uint32_t bci = frame_bci(thread->frame);
    Profile *profile = method_profile(method);
    if (profile == NULL) {
        warm_up(method, (int)bci);
        return false;
    }
    look_at_calls(method, profile);
    const HotLoop *loop = find_loop(method, bci);
    if (loop != NULL && loop->entry != 0)
        return true;
    uint32_t rounds = method->body->counts[bci];
    if (rounds == 0 || rounds < (loop != NULL ? loop->threshold : loop_threshold) || !try_lock(profile))
        return false;
    if (lacks_code_for_calls(method) && profile_call_count(method) >= CALLS_OF_A_BUSY_METHOD) {
        optimize_for_calls(method);
        wait_for_rounds(method, bci, loop_threshold);
    } else {
        optimize_for_loop(method, bci);
    }
    unlock(profile);
    return hot_loop_entry(method, bci) != 0;
}

bool hot_drop_code(const Code *optimized)
{
    Method *method = code_method(optimized);
    Profile *profile = method->body->profile;
    if (!try_lock(profile))
        return false;
    bool was_in_use = method->body->optimized == narrow(optimized->words);
    if (was_in_use) {
        set_entry(method, 0);
        wait_for_calls(method, call_threshold / 4 + 1);
    } else if (hot_loop_entry(method, optimized->entry_bci) == narrow(optimized->words)) {
        wait_for_rounds(method, optimized->entry_bci, loop_threshold / 4 + 1)->entry = 0;
        was_in_use = true;
    }
    unlock(profile);
    return was_in_use;
}

// Code is dropped once the exits at one place have cost about what new code will, and ever more reluctantly.
void hot_note_exit(const Code *optimized, const SavedFrame *place, uint32_t count)
{
    enum { MOST_DOUBLINGS = 12 };
    Profile *profile = code_method(optimized)->body->profile;
    uint64_t patience = threshold_was_given ? call_threshold : 16 + optimized->word_count / 8;
    if (count < patience << profile->dropped_count / 2 || !hot_drop_code(optimized))
        return;
    profile->dropped_count += profile->dropped_count < 2 * MOST_DOUBLINGS;
    uint32_t where = narrow(place->method) + place->bci;
    profile->hoisting_failed |= place->moment == AT_LOOP;
    profile->guessing_failed |= place->moment == BEFORE_CALL && where == profile->last_failed_guess;
    if (place->moment == BEFORE_CALL)
        profile->last_failed_guess = where;
}
