// There is a hook only before each instruction. So an instruction is counted and reported at the next thing
// that happens to its frame: the next instruction, the entry of a callee, or an exception.
#include "tools/watch/record/recorder.h"

#include "loader/invoke/call_site.h"
#include "loader/resolve.h"
#include "runtime/frame.h"
#include "runtime/jdk/jdk.h"
#include "runtime/observer.h"
#include "tools/watch/record/deadlock.h"
#include "tools/watch/record/objects.h"
#include "tools/watch/record/step_count.h"
#include "tools/watch/record/stream.h"
#include "tools/watch/session.h"
#include "tools/watch/settings.h"
#include "util/c_string.h"

#include <unistd.h>

static struct {
    bool started;
    int64_t last_frame, last_thread;
    LIST(Watched *) threads; // those that have an id
} recorder;

// Once the trace has had its steps, the hooks may have nothing left to do.
static bool is_active(void)
{
    const WatchOptions *options = &watch_settings.options;
    return __atomic_load_n(&recorder.started, __ATOMIC_RELAXED) &&
           (stream_wants_events() || options->profile != NULL || options->max_steps != NULL ||
            options->count_steps != NULL || options->quantum != NULL);
}

static Watched *watched_for(Thread *thread)
{
    if (thread->watched == NULL) {
        thread->watched = MEMORY_NEW(Watched, 1);
        thread->watched->thread = thread;
        thread->watched->turn = watch_settings.quantum != 0 ? turn_join(thread) : NULL;
    }
    return thread->watched;
}

static void lock_and_follow(Thread *thread)
{
    stream_lock(thread);
    if (stream_wants_events())
        objects_follow_collection();
}

static Watched *begin_hook(Thread *thread)
{
    Watched *watched = watched_for(thread);
    if (watched->turn != NULL)
        turn_await(watched->turn);
    lock_and_follow(thread);
    return watched;
}

static void end_hook(const Watched *watched, bool keep_lock)
{
    if (!keep_lock)
        stream_unlock();
    if (watched->turn != NULL)
        turn_resume(watched->turn);
}

static WatchedFrame *top_frame(const Watched *watched)
{
    return watched->depth == 0 ? NULL : &watched->frames.items[watched->depth - 1];
}

// NULL for a frame that has not been entered, or has already returned.
static WatchedFrame *running_frame(const Watched *watched)
{
    WatchedFrame *frame = top_frame(watched);
    return frame != NULL && frame->record == watched->thread->frame ? frame : NULL;
}

// Only events need them, and those never start again once they have stopped.
static void step_kinds(WatchedFrame *frame)
{
    const Method *method = frame->method;
    if (stream_wants_events())
        flow_path_step(&frame->kinds, method->class->file, method->info->code, &frame->instruction);
}

static void count_step(const Watched *watched, WatchedFrame *frame, Outcome outcome, int next_pc)
{
    if (outcome == OUTCOME_DONE)
        step_kinds(frame);
    else if (outcome == OUTCOME_THREW)
        frame->kinds.depth = 0;
    frame->phase = outcome == OUTCOME_CALLING ? FRAME_CALLING : FRAME_IDLE;
    // Other threads may finish an instruction before the program has stopped.
    if (step_count == watch_settings.max_steps)
        session_stop_at_limit();
    step_count++;
    if (frame->path != NULL) {
        frame->path->count++;
        frame->watched->counts[frame->at - frame->watched->listed->instructions]++;
    }
    if (stream_wants_events())
        report_step(watched, frame, step_count, outcome, next_pc);
}

// The VM itself calls initialisers and class loaders on an instruction's behalf, before that does its work.
static bool is_called_by_instruction(const WatchedFrame *caller, const Method *callee)
{
    const Instruction *instruction = &caller->instruction;
    if (!bytecode_is_invoke(instruction->opcode) || callee->name == jdk.initializer_name)
        return false;
    return (instruction->opcode != BC_invokedynamic &&
            resolved_entry(caller->method->class, instruction->index) != NULL) ||
           call_site_peek(caller->method, (int)instruction->pc) != NULL;
}

static void push_frame(Watched *watched, Method *method, Slot *slots)
{
    if (watched->depth == watched->frames.count)
        LIST_ADD(watched->frames) = (WatchedFrame){0};
    const WatchedFrame *caller = top_frame(watched);
    WatchedFrame *frame = &watched->frames.items[watched->depth++];
    frame->id = ++recorder.last_frame;
    frame->method = method;
    frame->record = watched->thread->frame;
    frame->slots = slots;
    frame->phase = FRAME_IDLE;
    frame->direct = caller != NULL && caller->phase == FRAME_CALLING && frame->record - 1 == caller->record;
    frame->class = watched_class(method->class);
    if (frame->class->listing == NULL) {
        watched_class_list(frame->class, method->class);
        stream_emit(&(Event){EVENT_CLASS, .name = frame->class->listing->name, .state = "listed",
                             .listing = frame->class->listing});
    }
    frame->watched = &frame->class->methods[method - method->class->methods];
    if (watch_settings.options.profile != NULL)
        frame->path = profile_enter(caller == NULL ? NULL : caller->path, frame->watched);

    size_t slot_count = (size_t)method->info->code->max_locals + method->info->code->max_stack + 1;
    if (slot_count > frame->kind_capacity) {
        frame->kinds.kinds = memory_resize(frame->kinds.kinds, slot_count);
        frame->kind_capacity = slot_count;
    }
    flow_path_start(&frame->kinds, method->info);
}

// The thread's instruction has got far enough to have other effects.
static void note_resolution(const Watched *watched)
{
    const WatchedFrame *frame = top_frame(watched);
    if (frame != NULL && frame->phase == FRAME_RUNNING && stream_wants_events())
        report_resolution(watched, frame);
}

static void on_enter(Thread *thread, Method *method, Slot *slots)
{
    if (!is_active())
        return;
    Watched *watched = begin_hook(thread);
    if (watched->id == 0) {
        watched->id = ++recorder.last_thread;
        LIST_ADD(recorder.threads) = watched;
        report_thread(watched, "started");
    }
    WatchedFrame *caller = top_frame(watched);
    if (caller != NULL && caller->phase == FRAME_RUNNING && is_called_by_instruction(caller, method))
        count_step(watched, caller, OUTCOME_CALLING, NO_PC);
    else
        note_resolution(watched);
    push_frame(watched, method, slots);
    if (stream_wants_events())
        report_call(watched);
    end_hook(watched, false);
}

// There is no hook after a return, so it is reported just before it runs.
static void leave_frame(Watched *watched, WatchedFrame *frame)
{
    count_step(watched, frame, OUTCOME_DONE, NO_PC);
    if (stream_wants_events())
        report_return(watched, frame);
    watched->depth--;
    if (frame->direct) {
        step_kinds(frame - 1);
        frame[-1].phase = FRAME_IDLE;
    }
}

static void finish_instruction(const Watched *watched, WatchedFrame *frame, int next_pc)
{
    if (frame->phase == FRAME_RUNNING) {
        count_step(watched, frame, OUTCOME_DONE, next_pc);
    } else if (frame->phase == FRAME_CALLING) {
        step_kinds(frame);
        frame->phase = FRAME_IDLE;
        if (stream_wants_events())
            report_resumed(watched, frame);
    }
    frame->phase = FRAME_IDLE;
    frame->held_count = 0;
}

static void let_stepper_look(const Watched *watched)
{
    if (watch_settings.options.step == NULL)
        return;
    thread_enter_safe(watched->thread);
    bool goes_on = stream_pause(watched->id);
    thread_leave_safe(watched->thread);
    lock_and_follow(watched->thread);
    if (!goes_on)
        session_quit();
}

// Between two instructions, where the turn may pass and the stepper may prompt.
static void wait_to_go_on(Watched *watched, Opcode next)
{
    if (step_count == watch_settings.max_steps)
        session_stop_at_limit();
    if (stream_wants_events() && objects_are_crowded()) {
        thread_collect(watched->thread);
        objects_follow_collection();
    }
    if (watched->turn != NULL) {
        stream_unlock();
        turn_take_step(watched->turn, bytecode_is_invoke(next) || next == BC_monitorenter);
        lock_and_follow(watched->thread);
    }
    let_stepper_look(watched);
}

static void ignore_step(UNUSED Thread *thread, UNUSED Method *method, UNUSED Slot *slots, UNUSED int bci)
{
}

static void on_step(Thread *thread, Method *method, UNUSED Slot *slots, int bci)
{
    if (!is_active()) {
        if (recorder.started)
            __atomic_store_n(&observer.step, ignore_step, __ATOMIC_RELAXED);
        return;
    }
    Watched *watched = begin_hook(thread);
    WatchedFrame *frame = running_frame(watched);
    bool keep_lock = false;
    if (frame != NULL) {
        finish_instruction(watched, frame, bci);
        frame->instruction = bytecode_decode(method->info->code->bytes, (uint32_t)bci);
        frame->at = &frame->watched->listed->instructions[frame->watched->position_at[bci]];
        wait_to_go_on(watched, frame->instruction.opcode);
        frame->phase = FRAME_RUNNING;
        if (bytecode_is_return(frame->instruction.opcode))
            leave_frame(watched, frame);
        else // With the lock kept, racing threads' reads and writes are reported in the order that they had.
            keep_lock = stream_wants_events() && report_prepare(frame) && watched->turn == NULL;
    }
    end_hook(watched, keep_lock);
}

static void on_exception(Thread *thread, Method *method, UNUSED Slot *slots, UNUSED int bci, int handler_bci)
{
    if (!is_active())
        return;
    Watched *watched = begin_hook(thread);
    WatchedFrame *frame = running_frame(watched);
    if (frame != NULL) {
        if (frame->phase == FRAME_RUNNING)
            count_step(watched, frame, OUTCOME_THREW, NO_PC);
        if (stream_wants_events())
            report_exception(watched, frame, handler_bci);

        frame->phase = FRAME_IDLE;
        frame->kinds.kinds[method->info->code->max_locals] = 'A';
        frame->kinds.depth = 1;
        watched->depth -= handler_bci < 0;
        if (watched->depth == 0) // the exception may be about to end the thread
            let_stepper_look(watched);
    }
    end_hook(watched, false);
}

void recorder_report_output(Thread *thread, const Event *output, size_t length)
{
    Watched *watched = begin_hook(thread);
    const WatchedFrame *frame = top_frame(watched);
    if (output->number == STDOUT_FILENO)
        step_count_note_output(step_count + (frame != NULL && frame->phase == FRAME_RUNNING), length);
    note_resolution(watched);
    if (*output->text != '\0')
        stream_emit(output);
    // So that on one terminal the steps come before the output that they led to.
    const char *path = watch_settings.options.trace;
    if (path != NULL && (*path == '\0' || text_equals(path, "-")))
        stream_flush();
    end_hook(watched, false);
}

static void on_thread_starting(UNUSED Thread *thread, Thread *started)
{
    if (is_active())
        watched_for(started);
}

static void on_thread_ended(Thread *thread)
{
    Watched *watched = thread->watched;
    if (watched == NULL)
        return;
    begin_hook(thread);
    for (size_t i = 0; i < recorder.threads.count; i++) {
        if (recorder.threads.items[i] == watched) {
            report_thread(watched, "ended");
            LIST_REMOVE(recorder.threads, i);
        }
    }
    stream_unlock();
    if (watched->turn != NULL)
        turn_leave(watched->turn);
    for (WatchedFrame *frame = watched->frames.items; frame < watched->frames.items + watched->frames.count;
         frame++) {
        for (size_t i = 0; i < HELD_OBJECTS && frame->held[i] != NULL; i++)
            global_handle_free(frame->held[i]);
        free(frame->kinds.kinds);
        free(frame->lock);
    }
    if (watched->thrown != NULL)
        global_handle_free(watched->thrown);
    free(watched->frames.items);
    free(watched->name);
    free(watched);
    thread->watched = NULL;
}

// A method that first runs after the trace has ended runs at full speed.
static bool watches(const Method *method)
{
    return (!recorder.started || is_active()) && settings_select(method);
}

static void on_thread_blocking(Thread *thread)
{
    if (watch_settings.quantum != 0)
        turn_note_blocking(thread);
    if (watch_settings.options.trace != NULL || watch_settings.options.step != NULL)
        deadlock_check(thread);
}

static bool only_counts(void)
{
    return !stream_wants_events() && watch_settings.options.profile == NULL && watch_settings.quantum == 0;
}

void recorder_install(void)
{
    observer.watches = watches;
    observer.step = on_step;
    observer.thread_ended = on_thread_ended;
    if (only_counts())
        return;
    observer.enter = on_enter;
    observer.exception = on_exception;
    observer.thread_starting = on_thread_starting;
}

void recorder_start(Thread *thread)
{
    if (only_counts())
        observer.step = step_count_only;
    watched_for(thread);
    observer.thread_blocking = on_thread_blocking;
    recorder.started = true;
}

void recorder_stop(void)
{
    __atomic_store_n(&recorder.started, false, __ATOMIC_RELAXED);
}

void recorder_count_open_calls(Thread *thread)
{
    lock_and_follow(thread);
    for (size_t i = 0; i < recorder.threads.count && step_count < watch_settings.max_steps; i++) {
        WatchedFrame *frame = top_frame(recorder.threads.items[i]);
        if (frame != NULL && frame->phase == FRAME_RUNNING && bytecode_is_invoke(frame->instruction.opcode))
            count_step(recorder.threads.items[i], frame, OUTCOME_CALLING, NO_PC);
    }
}
