// Decides when a method or one of its loops is optimised, and when that code is dropped.
#include "optimizer/hot.h"

#include "optimizer/background.h"
#include "optimizer/forecast.h"
#include "optimizer/optimize.h"

// After this many calls or rounds, code is asked of the background thread.
static uint32_t call_threshold = 100, loop_threshold = 600;
static bool threshold_was_given, is_allowed;
// How many calls and rounds pass between two looks at a warm method's counts.
static int32_t patience_while_warm = 31;

enum {
    PATIENCE_WHILE_COLD = 8,
    // With a forecast, what is expected to be hot is counted at once and optimised early, and the rest waits.
    PATIENCE_WITH_FORECAST = 2,
    CALLS_OF_AN_EXPECTED_METHOD = 20,
    PATIENCE_WHEN_PUT_OFF = 100,
    CALLS_OF_A_BUSY_METHOD =
        20, // if its loop is hot after so many calls, it will be called again soon enough
    // A thread optimises by itself once it has waited this many times the threshold: for a background thread
    // that is too slow, or, where there is none, until interpreting has cost about what optimising will.
    WAIT_FOR_BACKGROUND = 64,
    WAIT_WHEN_ALONE = 2,
    FREE_DROPS = 6,
    MOST_DROPS_COUNTED = 22,
    AT_START = -1, // in place of the bci of a loop
};

int32_t hot_start(uint32_t threshold)
{
    if (threshold == 0)
        return PATIENCE_WHILE_COLD;
    threshold_was_given = true;
    call_threshold = loop_threshold = threshold;
    if (threshold / 16 < (uint32_t)patience_while_warm)
        patience_while_warm = (int32_t)threshold / 16;
    return 0;
}

void hot_allow(const uint8_t *forecast)
{
    is_allowed = true;
    if (forecast == NULL || threshold_was_given)
        return;
    forecast_given = forecast;
    second_tier.first_patience = PATIENCE_WITH_FORECAST;
    patience_while_warm = CALLS_OF_AN_EXPECTED_METHOD / 2;
}

static WayIn *find_way_in(const Method *method, int32_t place)
{
    Profile *profile = method->body->profile;
    return place == AT_START ? &profile->start : table_get(&profile->loops, method->body->code + place);
}

// Needs the lock.
static WayIn *way_in(const Method *method, int32_t place)
{
    WayIn *way = find_way_in(method, place);
    if (way == NULL) {
        Arena *arena = &method->class->loader->arena;
        way = ARENA_NEW(arena, WayIn, 1);
        table_put(&method->body->profile->loops, arena, method->body->code + place, way);
    }
    return way;
}

static uint32_t runs_of(const Method *method, int32_t place)
{
    return place == AT_START ? profile_call_count(method) : method->body->counts[place];
}

static uint32_t threshold_for(int32_t place)
{
    return place == AT_START ? call_threshold : loop_threshold;
}

static void wait_for_runs(const Method *method, int32_t place, uint32_t runs)
{
    WayIn *way = way_in(method, place);
    if (way->threshold != NEVER)
        way->threshold = runs_of(method, place) + runs;
}

static bool is_due(const Method *method, int32_t place)
{
    const WayIn *way = find_way_in(method, place);
    uint32_t runs = runs_of(method, place);
    return way == NULL ? runs >= loop_threshold : way->entry == 0 && runs > 0 && runs >= way->threshold;
}

Narrow hot_loop_entry(const Method *method, uint32_t bci)
{
    const WayIn *way = find_way_in(method, (int32_t)bci);
    return way != NULL ? __atomic_load_n(&way->entry, __ATOMIC_ACQUIRE) : 0;
}

// Code for a loop ends where an enclosing loop goes round. That gets its own once all of its body has run.
static void hurry_enclosing_loops(const Method *method, int32_t bci)
{
    const CodeAttribute *code = method->info->code;
    for (uint32_t pc = bci; pc < code->length;) {
        Instruction instruction = bytecode_decode(code->bytes, pc);
        pc += instruction.length;
        if (bytecode_branches(instruction.opcode) && instruction.target < bci)
            wait_for_runs(method, instruction.target, 2);
    }
    wait_for_runs(method, AT_START, 2);
}

static void set_entry(Method *method, int32_t place, Narrow entry)
{
    __atomic_store_n(&way_in(method, place)->entry, entry, __ATOMIC_RELEASE);
    if (place == AT_START) {
        __atomic_store_n(&method->body->optimized, entry, __ATOMIC_RELEASE);
        // Optimised code cannot jump straight to a method that has a prelude.
        __atomic_store_n(&method->entry, method->body->has_prelude ? 0 : entry, __ATOMIC_RELEASE);
    }
}

// Needs the lock.
static void optimize(Method *method, int32_t place)
{
    WayIn *way = way_in(method, place);
    way->is_requested = false;
    if (way->entry != 0 || way->threshold == NEVER || method->body->watched)
        return;
    Code *code = optimize_method(method, place != AT_START, place == AT_START ? 0 : place);
    if (code == NULL) {
        way->threshold = NEVER;
        return;
    }
    code->earlier = method->body->profile->newest_code;
    method->body->profile->newest_code = code;
    set_entry(method, place, narrow(code->words));
    if (place == AT_START)
        forecast_note(method, FORECAST_CALLED);
    for (uint32_t i = 0; i < code->scope_count; i++)
        forecast_note(widen(code->scopes[i].method), FORECAST_COUNTED);
    if (place != AT_START) {
        method->body->profile->has_loop_code = true;
        hurry_enclosing_loops(method, place);
    }
}

static void optimize_in_background(Method *method, int32_t place)
{
    if (method_profile(method) == NULL) // an agent has redefined it since
        return;
    lock_acquire(&method->body->profile->lock);
    if (way_in(method, place)->is_requested)
        optimize(method, place);
    lock_release(&method->body->profile->lock);
}

// Needs the lock. -Xhot is for tests, which want to know when their code is optimised.
static void optimize_soon(Method *method, int32_t place)
{
    WayIn *way = way_in(method, place);
    if (way->is_requested || threshold_was_given) {
        optimize(method, place);
        return;
    }
    way->is_requested = true;
    bool is_taken = background_request(optimize_in_background, method, place);
    wait_for_runs(method, place, (is_taken ? WAIT_FOR_BACKGROUND : WAIT_WHEN_ALONE) * threshold_for(place));
}

// Counting slows a method, so one that is not expected to need it waits longer, but only once. Nobody reads a
// cold method's count of calls, and its top bit tells that.
static bool is_put_off(const Method *method)
{
    const uint32_t was_put_off = 1U << 31;
    if (forecast_given == NULL || method->body->call_count >= was_put_off ||
        forecast_says(method, FORECAST_COUNTED))
        return false;
    method->body->call_count = was_put_off;
    return true;
}

static uint32_t first_call_threshold(const Method *method)
{
    return forecast_given != NULL && forecast_says(method, FORECAST_CALLED) ? CALLS_OF_AN_EXPECTED_METHOD
                                                                            : call_threshold;
}

// Returns the method's profile if it was warm already.
static Profile *warm_up(Method *method, int32_t place)
{
    MethodBody *body = method->body;
    Profile *profile = method_profile(method);
    if (profile != NULL) {
        // A frame that has left a loop's code, perhaps to catch an exception, should get back into it at
        // once.
        body->patience = profile->has_loop_code ? 0 : patience_while_warm;
    } else if (!is_allowed && !threshold_was_given) {
        // Profiles and code in the snapshot would cost each start more in page faults than they save.
        body->patience = PATIENCE_WHILE_COLD;
    } else if (is_put_off(method)) {
        body->patience = PATIENCE_WHEN_PUT_OFF;
    } else if (profile_start(method, first_call_threshold(method))) {
        body->patience = patience_while_warm;
        // Counting begins with this very call or round.
        body->call_count = place == AT_START;
        if (place != AT_START)
            body->counts[place]++;
    } else {
        body->patience = INT32_MAX;
    }
    return profile;
}

static void look_at_calls(Method *method, Profile *profile)
{
    if (is_due(method, AT_START) && lock_try_acquire(&profile->lock)) {
        optimize_soon(method, AT_START);
        lock_release(&profile->lock);
    }
}

void hot_note_call(Method *method)
{
    Profile *profile = warm_up(method, AT_START);
    if (profile != NULL)
        look_at_calls(method, profile);
}

bool hot_note_loop(Thread *thread)
{
    Method *method = thread->frame->method;
    int32_t bci = (int32_t)frame_bci(thread->frame);
    Profile *profile = warm_up(method, bci);
    if (profile == NULL)
        return false;
    look_at_calls(method, profile);
    if (is_due(method, bci) && lock_try_acquire(&profile->lock)) {
        const WayIn *start = &profile->start;
        if (start->entry == 0 && !start->is_requested && start->threshold != NEVER &&
            profile_call_count(method) >= CALLS_OF_A_BUSY_METHOD) {
            optimize_soon(method, AT_START);
            wait_for_runs(method, bci, loop_threshold);
        } else {
            optimize_soon(method, bci);
        }
        lock_release(&profile->lock);
    }
    return hot_loop_entry(method, bci) != 0;
}

// The budget for optimising again. A method whose paths turn up one by one, such as the cases of a large
// switch, spends ever longer in the interpreter, which is quicker than leaving optimised code all the time.
static uint32_t wait_after_drop(const Method *method, int32_t place)
{
    int doublings = method->body->profile->dropped_count - FREE_DROPS;
    return (threshold_for(place) / 4 + 1) << (doublings > 0 && !threshold_was_given ? doublings : 0);
}

bool hot_drop_code(const Code *optimized)
{
    Method *method = code_method(optimized);
    Narrow entry = narrow(optimized->words);
    int32_t place = method->body->optimized == entry ? AT_START : (int32_t)optimized->entry_bci;
    if (place != AT_START && hot_loop_entry(method, place) != entry)
        return false;
    lock_acquire(&method->body->profile->lock);
    bool was_in_use = way_in(method, place)->entry == entry;
    if (was_in_use) {
        set_entry(method, place, 0);
        wait_for_runs(method, place, wait_after_drop(method, place));
    }
    lock_release(&method->body->profile->lock);
    return was_in_use;
}

void hot_invalidate(Code *optimized)
{
    hot_drop_code(optimized);
    for (const Rewrite *rewrite = optimized->rewrites;
         rewrite < optimized->rewrites + optimized->rewrite_count; rewrite++)
        __atomic_store_n(&optimized->words[rewrite->offset], rewrite->handler, __ATOMIC_RELAXED);
}

// Code is dropped once the exits at one place have cost about what new code will. Where they may go on in the
// new code, it is dropped ever more reluctantly.
void hot_note_exit(const Code *optimized, const SavedFrame *place, uint32_t count)
{
    Profile *profile = code_method(optimized)->body->profile;
    uint64_t patience = threshold_was_given ? call_threshold : 16 + optimized->word_count / 8;
    bool is_curable = place->moment == AT_BLOCK && !threshold_was_given;
    if (count < patience << (is_curable ? 0 : profile->dropped_count / 2) || !hot_drop_code(optimized))
        return;
    profile->dropped_count += profile->dropped_count < MOST_DROPS_COUNTED;
    uint32_t where = narrow(place->method) + place->bci;
    profile->hoisting_failed |= place->moment == AT_LOOP;
    profile->guessing_failed |= place->moment == BEFORE_CALL && where == profile->last_failed_guess;
    if (place->moment == BEFORE_CALL)
        profile->last_failed_guess = where;
}
