// Decides when a method or one of its loops is optimised, and when that code is dropped.
#include "optimizer/hot.h"

#include "classfile/bytecode.h"
#include "optimizer/optimize.h"
#include "optimizer/run/execute.h"

// Optimising a bytecode costs about as much as running it this often unoptimised.
enum { CALL_THRESHOLD = 500, LOOP_THRESHOLD = 2500 };
// A method whose loop is hot after this many calls will be called again soon enough.
enum { CALLS_OF_A_BUSY_METHOD = 20 };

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

static void wait_for(HotCounter *counter, uint32_t runs)
{
    counter->threshold = counter->count + runs;
}

static HotCounter *loop_counter(const Method *method, uint32_t bci)
{
    return counter_at(method->code, code_block_at(method->code, bci, 0)->offset);
}

static HotCounter *call_counter(const Method *method)
{
    return counter_at(method->code, method->code->detail->entry_counter);
}

// Code for a loop ends where an enclosing loop goes round. That gets its own once all of its body has run.
static void hurry_enclosing_loops(const Method *method, uint32_t bci)
{
    const CodeAttribute *code = method->info->code;
    for (uint32_t pc = bci; pc < code->length;) {
        Instruction instruction = bytecode_decode(code->bytes, pc);
        pc += instruction.length;
        if (bytecode_branches(instruction.opcode) && (uint32_t)instruction.target < bci &&
            code_block_at(method->code, instruction.target, 0)->offset != 0)
            wait_for(loop_counter(method, instruction.target), 2);
    }
    wait_for(call_counter(method), 2);
}

static void optimize_for_calls(Method *method)
{
    const Code *code = optimize_method(method, false, 0);
    call_counter(method)->threshold = UINT32_MAX;
    if (code != NULL)
        __atomic_store_n(&method->entry, narrow(code->words), __ATOMIC_RELEASE);
}

static LoopEntry *find_loop_entry(const CodeDetail *detail, uint32_t bci)
{
    LoopEntry *loop = __atomic_load_n(&detail->loop_entries, __ATOMIC_ACQUIRE);
    while (loop != NULL && loop->bci != bci)
        loop = loop->next;
    return loop;
}

static void optimize_for_loop(Method *method, uint32_t bci)
{
    CodeDetail *detail = method->code->detail;
    const Code *code = optimize_method(method, true, bci);
    if (code == NULL) {
        loop_counter(method, bci)->threshold = UINT32_MAX;
        return;
    }
    LoopEntry *loop = find_loop_entry(detail, bci);
    if (loop == NULL) {
        loop = ARENA_NEW(&method->class->loader->arena, LoopEntry, 1);
        *loop = (LoopEntry){detail->loop_entries, 0, bci};
        __atomic_store_n(&detail->loop_entries, loop, __ATOMIC_RELEASE);
    }
    __atomic_store_n(&loop->entry, narrow(code->words), __ATOMIC_RELEASE);
    hurry_enclosing_loops(method, bci);
}

static void optimize(Method *method, HotCounter *counter, uint32_t bci)
{
    bool runs_unoptimized = method->entry == narrow(method->code->words);
    if (counter == call_counter(method)) {
        if (runs_unoptimized)
            optimize_for_calls(method);
    } else if (runs_unoptimized && call_counter(method)->count >= CALLS_OF_A_BUSY_METHOD &&
               call_counter(method)->threshold != UINT32_MAX) {
        optimize_for_calls(method);
        wait_for(counter, hot_loop_threshold());
    } else {
        optimize_for_loop(method, bci);
    }
}

static Narrow loop_code(const CodeDetail *detail, uint32_t bci)
{
    const LoopEntry *loop = find_loop_entry(detail, bci);
    return loop == NULL ? 0 : __atomic_load_n(&loop->entry, __ATOMIC_ACQUIRE);
}

uint32_t *method_became_hot(Thread *thread)
{
    const Code *code = code_at_entry(frame_header(thread->frame)->entry);
    Method *method = widen(code->scopes[0].method);
    HotCounter *counter = counter_at(code, thread->pc - code->words);
    uint32_t *next = thread->pc + COUNT_HOT_WORDS;
    if (!code->detail->optimizable) {
        counter->threshold = UINT32_MAX;
        return next;
    }
    uint32_t bci = code_site_at(code, thread->pc)->bci;
    bool at_loop = counter != call_counter(method);
    if (!(at_loop && loop_code(code->detail, bci) != 0) &&
        __sync_bool_compare_and_swap(&code->detail->optimizing, 0, 1)) {
        optimize(method, counter, bci);
        __atomic_store_n(&code->detail->optimizing, 0, __ATOMIC_RELEASE);
    }
    Narrow entry = at_loop ? loop_code(code->detail, bci) : 0;
    if (entry == 0)
        return next;
    frame_header(thread->frame)->entry = entry;
    return widen(entry);
}

// Returns whether it was still in use.
static bool drop_code(Method *method, const Code *optimized)
{
    if (__sync_bool_compare_and_swap(&method->entry, narrow(optimized->words), narrow(method->code->words))) {
        wait_for(call_counter(method), hot_call_threshold() / 4 + 1);
        return true;
    }
    for (LoopEntry *loop = method->code->detail->loop_entries; loop != NULL; loop = loop->next) {
        if (__sync_bool_compare_and_swap(&loop->entry, narrow(optimized->words), 0)) {
            wait_for(loop_counter(method, loop->bci), hot_loop_threshold() / 4 + 1);
            return true;
        }
    }
    return false;
}

// Code is dropped once the exits at one place have cost about what new code will, and ever more reluctantly.
void hot_note_exit(const Code *optimized, const SavedFrame *place, uint32_t count)
{
    enum { MOST_DOUBLINGS = 12 };
    Method *method = widen(optimized->scopes[0].method);
    CodeDetail *detail = method->code->detail;
    uint64_t patience = interpreter_options.hot_threshold != 0 ? interpreter_options.hot_threshold
                                                               : 16 + optimized->word_count / 8;
    if (count < patience << detail->dropped_count / 2 || !drop_code(method, optimized))
        return;
    detail->dropped_count += detail->dropped_count < 2 * MOST_DOUBLINGS;
    uint32_t where = narrow(place->method) + place->bci;
    detail->hoisting_failed |= place->moment == AT_LOOP;
    detail->guessing_failed |= place->moment == BEFORE_CALL && where == detail->last_failed_guess;
    if (place->moment == BEFORE_CALL)
        detail->last_failed_guess = where;
}
