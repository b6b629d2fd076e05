// Moves through the history until a goal is reached or something calls for a stop.
#include "tools/watch/stepper/moves.h"

#include "tools/watch/output/explain.h"
#include "tools/watch/output/phrases.h"
#include "tools/watch/stepper/breakpoint.h"
#include "tools/watch/stepper/prompt.h"

#include <unistd.h>

enum { MOST_REMARKS = 12 };

typedef struct {
    GoalKind kind;
    int64_t number; // how many times; for GOAL_STEP, which step
    int64_t thread; // the rest is where the move began
    int64_t frame;
    size_t depth;
    const ListedInstruction *at;
} Goal;

static struct {
    History *history;
    Buffer *out;
    Goal goal;
    Buffer remarks; // on the latest step
    Buffer reasons; // for stopping there
    size_t remark_count;
    Changes changes;
    int64_t start_step;     // where the goal was set
    int64_t latest_throw;   // these three are steps that threw
    int64_t uncaught_throw; // the exception that the latest step has let escape; or 0
    int64_t shown_uncaught;
    int64_t shown_throw;   // one more than the stop at which a coming throw was last announced
    int64_t chosen_thread; // the one to show until the next move; 0 for the one that runs next
    uint64_t printed;      // how far a saved trace's output has been shown
    int64_t paused_thread;
    int64_t level; // of the selected frame, from 0 for the innermost
    Hints hints;
    bool color, live, ended, deadlocked;
} moves;

static const Model *now;

void moves_start(History *history, Buffer *out, bool color)
{
    moves.history = history;
    moves.out = out;
    moves.color = color;
    moves.live = history->file == NULL;
    now = &history->now;
}

void moves_note_pause(int64_t thread)
{
    moves.paused_thread = thread;
}

void moves_note_end(void)
{
    moves.ended = true;
}

// The thread that runs next.
static const ModelThread *focus(void)
{
    const ModelThread *thread =
        model_thread(now, moves.chosen_thread != 0 ? moves.chosen_thread
                                                   : history_focus(moves.history, moves.paused_thread));
    return thread != NULL ? thread : now->last_thread;
}

View moves_view(void)
{
    const ModelThread *thread = focus();
    const ModelFrame *top = model_top_frame(thread);
    return (View){moves.out, moves.color, moves.history, now, thread, top == NULL ? NULL : top - moves.level};
}

// The place to see is where the exception was first thrown, rather than a `finally` that threw it again. But
// a move does not end before where it began, nor twice for one exception.
static void notice_uncaught(const Event *unwind)
{
    const ModelThread *thread = model_thread(now, unwind->thread);
    const ModelObject *exception = model_object(now, unwind->value);
    if (unwind->caught || thread == NULL || thread->frames.count != 1 || exception == NULL)
        return;
    int64_t first = exception->thrown_after - 1;
    int64_t earliest =
        moves.start_step + 1 + (moves.goal.kind == GOAL_BYTECODE || first == moves.shown_uncaught);
    if (first >= earliest)
        moves.uncaught_throw = first;
    else if (first != moves.shown_uncaught && moves.latest_throw > moves.start_step + 1)
        moves.uncaught_throw = moves.latest_throw;
}

static void notice(UNUSED void *context, const Event *event)
{
    if (event->kind == EVENT_THROW)
        moves.latest_throw = now->step;
    if (event->kind == EVENT_UNWIND)
        notice_uncaught(event);
    if (event->kind == EVENT_DEADLOCK) {
        buffer_format(&moves.reasons, "Deadlock: %s\n", event->text);
        moves.deadlocked = true;
        moves.chosen_thread = event->thread;
        return;
    }
    explain_note_change(&moves.changes, now, event);
    breakpoint_check_change(&moves.reasons, now, event);
    if (event->kind == EVENT_IO && !moves.live && moves.history->cursor >= moves.printed) {
        moves.printed = moves.history->cursor + 1;
        fputs(event->text, event->number == STDOUT_FILENO ? stdout : stderr);
        fflush(stdout);
    }
    if (event->kind == EVENT_STEP || moves.remark_count >= MOST_REMARKS)
        return;
    size_t start = moves.remarks.length;
    append_text(&moves.remarks, "  * ");
    if (explain_event(&moves.remarks, now, event))
        append_text(&moves.remarks, ++moves.remark_count < MOST_REMARKS ? "\n" : ", and more\n");
    else
        buffer_truncate(&moves.remarks, start);
}

static void overlook(UNUSED void *context, UNUSED const Event *event)
{
}

static void forget_stop(void)
{
    moves.remarks.length = moves.reasons.length = moves.remark_count = 0;
    moves.level = moves.uncaught_throw = moves.chosen_thread = 0;
    moves.changes.count = 0;
}

static bool forward(void)
{
    if (!history_can_move(moves.history))
        return false;
    forget_stop();
    history_forward(moves.history, notice, NULL);
    breakpoint_check_place(&moves.reasons, now, model_top_frame(focus()));
    return true;
}

void moves_show(void)
{
    View view = moves_view();
    append_style(moves.out, moves.color, STYLE_REMARK);
    while (moves.changes.count > 0) {
        append_text(&moves.remarks, "  * ");
        explain_next_change(&moves.remarks, now, &moves.changes);
        append_byte(&moves.remarks, '\n');
    }
    buffer_append(moves.out, moves.remarks.bytes, moves.remarks.length);
    append_style(moves.out, moves.color, STYLE_BOLD);
    buffer_append(moves.out, moves.reasons.bytes, moves.reasons.length);
    append_style(moves.out, moves.color, STYLE_NONE);
    if (view.frame != NULL)
        view_frame(&view);
    else
        buffer_format(moves.out, "After step %lld: no watched method is running.\n", (long long)now->step);
    for (const char *hint; view.frame != NULL &&
                           (hint = model_take_hint(now, view.frame->method->class, &moves.hints)) != NULL;)
        buffer_format(moves.out, "(%s)\n", hint);
}

void moves_select_frame(int64_t levels)
{
    View view = moves_view();
    int64_t outermost = view.frame == NULL ? 0 : (int64_t)view.thread->frames.count - 1;
    int64_t level = levels > outermost - moves.level ? outermost : moves.level + levels;
    if ((level < 0 ? 0 : level) == moves.level) {
        append_text(moves.out,
                    levels > 0 ? "This is the outermost frame.\n" : "This is the innermost frame.\n");
        return;
    }
    moves.level = level < 0 ? 0 : level;
    view = moves_view();
    view_frame(&view);
}

bool moves_have_goal(void)
{
    return moves.goal.kind != GOAL_NONE;
}

void moves_set_goal(GoalKind kind, int64_t number)
{
    const ModelThread *thread = focus();
    const ModelFrame *frame = moves_view().frame;
    moves.start_step = now->step;
    moves.goal = (Goal){.kind = kind, .number = number};
    if (frame != NULL)
        moves.goal = (Goal){
            kind, number, thread->id, frame->id, thread->frames.count - (size_t)moves.level, frame->at};
}

static bool has_moved_once(const Goal *goal)
{
    const ModelThread *thread = model_thread(now, goal->thread);
    const ModelFrame *frame = model_top_frame(thread);
    if (goal->kind == GOAL_BYTECODE || frame == NULL)
        return true;
    if (thread != focus())
        return false;
    if (goal->kind == GOAL_OVER_LINE && thread->frames.count > goal->depth)
        return false;
    if (goal->kind == GOAL_LINE || goal->kind == GOAL_OVER_LINE)
        return frame->id != goal->frame || frame->at->line != goal->at->line || frame->at->line == 0 ||
               (goal->kind == GOAL_LINE && frame->at <= goal->at);
    return thread->frames.count < goal->depth ||
           (thread->frames.count == goal->depth && (goal->kind == GOAL_OVER || frame->id != goal->frame));
}

static bool has_arrived(void)
{
    Goal *goal = &moves.goal;
    if (goal->kind == GOAL_STEP)
        return now->step >= goal->number;
    if (moves.reasons.length > 0)
        return true;
    if (goal->kind == GOAL_BREAKPOINT || !has_moved_once(goal))
        return false;
    int64_t start_step = moves.start_step;
    moves_set_goal(goal->kind, goal->number - 1);
    moves.start_step = start_step;
    return goal->number == 0;
}

static void announce_throw(const char *heading, const Event *thrown)
{
    moves.chosen_thread = thrown->thread;
    moves.shown_throw = history_stop(moves.history) + 1;
    buffer_format(&moves.reasons, "%s %s%s%s\n", heading, value_without_kind(thrown->value),
                  thrown->text != NULL ? ": " : "", thrown->text != NULL ? thrown->text : "");
}

// The stepper stops just before an instruction throws, while the frames and the operands are all there.
static bool stops_for_throw(void)
{
    const Event *thrown = history_next_throw(moves.history);
    if (thrown == NULL || !breakpoint_check_throw(&moves.reasons, now, thrown))
        return false;
    announce_throw("The next step throws", thrown);
    return true;
}

// Returns whether that is earlier than the history reaches.
static bool rewind_to(int64_t stop, int64_t step)
{
    History *history = moves.history;
    forget_stop();
    history_restart(history, step > history->base.step ? INT64_MAX : stop, notice, NULL);
    bool too_early = stop < history_stop(history) && step < now->step;
    while ((history_stop(history) + 1 < stop || now->step + 1 < step) &&
           history_forward(history, overlook, NULL))
        continue;
    while ((history_stop(history) < stop || now->step < step) && forward())
        continue;
    return too_early;
}

static void go_back_to_uncaught(void)
{
    int64_t step = moves.shown_uncaught = moves.uncaught_throw;
    rewind_to(-1, step - 1);
    const Event *thrown;
    while ((thrown = history_next_throw(moves.history)) == NULL && now->step < step && forward())
        continue;
    moves.reasons.length = 0;
    if (thrown != NULL)
        announce_throw("Uncaught exception. The next step throws", thrown);
}

bool moves_pursue_goal(void)
{
    const char *outcome = NULL;
    bool heeds_stops = moves.goal.kind != GOAL_STEP;
    while (outcome == NULL) {
        if (heeds_stops && moves.shown_throw != history_stop(moves.history) + 1 && stops_for_throw())
            break;
        bool moved = forward();
        if (moved && heeds_stops && moves.uncaught_throw != 0) {
            go_back_to_uncaught();
            break;
        }
        if (moved && has_arrived())
            break;
        if (prompt_interrupted() && (!moved || !moves.live))
            outcome = "Interrupted.\n";
        else if (!moved && moves.live && !moves.ended && moves.deadlocked && moves.paused_thread == 0)
            outcome = "No thread is moving, and those in the deadlock never will. q leaves.\n";
        else if (!moved && moves.live && !moves.ended)
            return false;
        else if (!moved)
            outcome = "There are no more steps. b goes back, and q leaves.\n";
    }
    moves.goal.kind = GOAL_NONE;
    moves_show();
    append_text(moves.out, outcome != NULL ? outcome : "");
    return true;
}

void moves_go_back_to(int64_t stop, int64_t step)
{
    History *history = moves.history;
    bool too_early = rewind_to(stop, step);
    moves.shown_throw = 0;
    if (history_stop(history) == stop)
        stops_for_throw();
    moves_show();
    if (too_early && history->first > 0)
        buffer_format(moves.out, "Earlier steps are forgotten: the history holds %d MB.\n",
                      HISTORY_MEGABYTES);
    else if (too_early)
        append_text(moves.out, "This is the start.\n");
}

void moves_continue_backwards(void)
{
    History *history = moves.history;
    forget_stop();
    int64_t from = history_stop(history);
    int64_t hit = -1;
    history_restart(history, 0, overlook, NULL);
    if (from > history_stop(history) && breakpoint_check_place(&moves.reasons, now, model_top_frame(focus())))
        hit = history_stop(history);
    while (history_stop(history) + 1 < from && forward()) {
        if (moves.reasons.length > 0 || stops_for_throw())
            hit = history_stop(history);
    }
    moves_go_back_to(hit, -1);
}
