// The stepper's commands. One that moves forward only sets a goal, since a live program reaches it between
// calls of stepper_pause.
#include "watch/stepper.h"

#include "util/terminal.h"
#include "util/text.h"
#include "watch/breakpoint.h"
#include "watch/explain.h"
#include "watch/prompt.h"
#include "watch/stepper_view.h"
#include "watch/text.h"
#include "watch/trace.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { MOST_REMARKS = 12 };

typedef enum {
    GOAL_NONE,
    GOAL_BYTECODE,
    GOAL_OVER,
    GOAL_LINE,
    GOAL_OUT,
    GOAL_STEP,
    GOAL_BREAKPOINT
} GoalKind;

typedef struct {
    GoalKind kind;
    int64_t number; // how many times; for GOAL_STEP, which step
    int64_t thread; // the rest is where the move began
    int64_t frame;
    size_t depth;
    const ListedInstruction *at;
} Goal;

static struct {
    History history;
    Goal goal;
    Buffer out;
    Buffer remarks; // on the latest step
    Buffer reasons; // for stopping there
    size_t remark_count;
    uint64_t printed; // how far a saved trace's output has been shown
    int64_t paused_thread;
    char *last_move;
    int input;
    bool color, live, begun, ended, quit, detached, hinted;
} stepper = {.input = -1};

static const Model *const now = &stepper.history.now;

// The thread that runs next.
static const ModelThread *focus(void)
{
    const ModelThread *thread = model_thread(now, history_focus(&stepper.history, stepper.paused_thread));
    return thread != NULL ? thread : now->last_thread;
}

static View current_view(void)
{
    const ModelThread *thread = focus();
    return (View){&stepper.out, stepper.color, &stepper.history, now, thread, model_top_frame(thread)};
}

static void flush(void)
{
    fwrite(buffer_text(&stepper.out), 1, stepper.out.length, stderr);
    stepper.out.length = 0;
}

static void notice(UNUSED void *context, const Event *event)
{
    breakpoint_check_change(&stepper.reasons, now, event);
    if (event->kind == EVENT_IO && !stepper.live && stepper.history.cursor >= stepper.printed) {
        stepper.printed = stepper.history.cursor + 1;
        fputs(event->text, event->number == STDOUT_FILENO ? stdout : stderr);
        fflush(stdout);
    }
    if (event->kind == EVENT_STEP || stepper.remark_count >= MOST_REMARKS)
        return;
    size_t start = stepper.remarks.length;
    append_text(&stepper.remarks, "  * ");
    if (explain_event(&stepper.remarks, now, event))
        append_text(&stepper.remarks, ++stepper.remark_count < MOST_REMARKS ? "\n" : ", and more\n");
    else
        buffer_truncate(&stepper.remarks, start);
}

static void forget_remarks(void)
{
    stepper.remarks.length = stepper.reasons.length = stepper.remark_count = 0;
}

static bool forward(void)
{
    if (!history_can_move(&stepper.history))
        return false;
    forget_remarks();
    history_forward(&stepper.history, notice, NULL);
    breakpoint_check_place(&stepper.reasons, model_top_frame(focus()));
    return true;
}

static void show(void)
{
    View view = current_view();
    append_style(&stepper.out, stepper.color, STYLE_REMARK);
    buffer_append(&stepper.out, stepper.remarks.bytes, stepper.remarks.length);
    append_style(&stepper.out, stepper.color, STYLE_BOLD);
    buffer_append(&stepper.out, stepper.reasons.bytes, stepper.reasons.length);
    append_style(&stepper.out, stepper.color, STYLE_NONE);
    if (view.frame != NULL)
        view_frame(&view);
    else
        buffer_format(&stepper.out, "After step %lld: no watched method is running.\n", (long long)now->step);
    if (view.frame != NULL && !stepper.hinted && listing_lacks_names(view.frame->method->class)) {
        stepper.hinted = true;
        append_text(&stepper.out, "(" NAMES_HINT ")\n");
    }
}

static void set_goal(GoalKind kind, int64_t number)
{
    const ModelThread *thread = focus();
    const ModelFrame *frame = model_top_frame(thread);
    stepper.goal = (Goal){.kind = kind, .number = number};
    if (frame != NULL)
        stepper.goal = (Goal){kind, number, thread->id, frame->id, thread->frames.count, frame->at};
}

static bool has_moved_once(const Goal *goal)
{
    const ModelThread *thread = model_thread(now, goal->thread);
    const ModelFrame *frame = model_top_frame(thread);
    if (goal->kind == GOAL_BYTECODE || frame == NULL)
        return true;
    if (thread != focus())
        return false;
    if (goal->kind == GOAL_LINE)
        return frame->id != goal->frame || frame->at->line != goal->at->line || frame->at->line == 0 ||
               frame->at <= goal->at;
    return thread->frames.count < goal->depth ||
           (thread->frames.count == goal->depth && (goal->kind == GOAL_OVER || frame->id != goal->frame));
}

static bool has_arrived(void)
{
    Goal *goal = &stepper.goal;
    if (goal->kind == GOAL_STEP)
        return now->step >= goal->number;
    if (stepper.reasons.length > 0)
        return true;
    if (goal->kind == GOAL_BREAKPOINT || !has_moved_once(goal))
        return false;
    set_goal(goal->kind, goal->number - 1);
    return goal->number == 0;
}

// Returns false if the goal lies beyond what a live program has done so far.
static bool pursue_goal(void)
{
    const char *outcome = NULL;
    while (outcome == NULL) {
        bool moved = forward();
        if (moved && has_arrived())
            outcome = "";
        else if (prompt_interrupted() && (!moved || !stepper.live))
            outcome = "Interrupted.\n";
        else if (!moved && stepper.live && !stepper.ended)
            return false;
        else if (!moved)
            outcome = "There are no more steps. b goes back, and q leaves.\n";
    }
    stepper.goal.kind = GOAL_NONE;
    show();
    append_text(&stepper.out, outcome);
    return true;
}

// To the first stop that is no earlier than both `stop` and `step`.
static void go_back_to(int64_t stop, int64_t step)
{
    History *history = &stepper.history;
    forget_remarks();
    history_restart(history, step > history->base.step ? INT64_MAX : stop, notice, NULL);
    bool too_early = stop < history_stop(history) && step < now->step;
    while ((history_stop(history) + 1 < stop || now->step + 1 < step) && history_forward(history, NULL, NULL))
        continue;
    while ((history_stop(history) < stop || now->step < step) && forward())
        continue;
    show();
    if (too_early && history->first > 0)
        buffer_format(&stepper.out, "Earlier steps are forgotten: the history holds %d MB.\n",
                      HISTORY_MEGABYTES);
    else if (too_early)
        append_text(&stepper.out, "This is the start.\n");
}

// Says what is wrong and returns -1 unless the argument is a number, or empty where there is a default.
static int64_t read_number(const char *argument, int64_t least, bool needed)
{
    char *end;
    int64_t number = *argument == '\0' && !needed ? 1 : strtoll(argument, &end, 10);
    if ((*argument == '\0' ? !needed : *end == '\0') && number >= least)
        return number;
    buffer_format(&stepper.out, "That needs a number, from %lld up.\n", (long long)least);
    return -1;
}

static void go_back(const View *view, const char *argument)
{
    // In gdb, b sets a breakpoint.
    if (argument[strspn(argument, "-0123456789")] != '\0') {
        breakpoint_add(view->out, now, view->frame, argument);
        return;
    }
    int64_t count = read_number(argument, 1, false);
    if (count > 0)
        go_back_to(history_stop(&stepper.history) - count, -1);
}

static void go_to(UNUSED const View *view, const char *argument)
{
    int64_t step = read_number(argument, 0, true);
    if (step > now->step)
        set_goal(GOAL_STEP, step);
    else if (step >= 0)
        go_back_to(-1, step);
}

static void continue_backwards(UNUSED const View *view, UNUSED const char *argument)
{
    History *history = &stepper.history;
    int64_t from = history_stop(history);
    int64_t hit = -1;
    history_restart(history, 0, NULL, NULL);
    if (from > history_stop(history) && breakpoint_check_place(&stepper.reasons, model_top_frame(focus())))
        hit = history_stop(history);
    while (history_stop(history) + 1 < from && forward()) {
        if (stepper.reasons.length > 0)
            hit = history_stop(history);
    }
    go_back_to(hit, -1);
}

static void add_breakpoint(const View *view, const char *argument)
{
    if (*argument == '\0')
        breakpoint_list(view->out);
    else
        breakpoint_add(view->out, now, view->frame, argument);
}

static void add_watch(const View *view, const char *argument)
{
    if (*argument == '\0')
        breakpoint_list(view->out);
    else
        breakpoint_add_watch(view->out, now, view->frame, argument);
}

static void delete_breakpoint(const View *view, const char *argument)
{
    breakpoint_delete(view->out, argument);
}

static void save(const View *view, const char *path)
{
    if (*path == '\0' || path_is_stream(path, stepper.history.file)) {
        append_text(view->out,
                    "Name another file: FILE.jsonl for a trace, FILE.html for a page, or else text.\n");
        return;
    }
    Trace *trace = trace_open(path);
    if (trace == NULL)
        return;
    history_export(&stepper.history, trace_write, trace);
    if (trace_close(trace))
        buffer_format(view->out, "Saved %s.\n", path);
}

static void set_input(const View *view, const char *path)
{
    int input = open(path, O_RDONLY | O_CLOEXEC);
    if (input < 0) {
        buffer_format(view->out, "Cannot read '%s': %s.\n", path, strerror(errno));
        return;
    }
    stepper.input = input;
    buffer_format(view->out, "The program's standard input is now %s.\n", path);
}

static void redraw(UNUSED const View *view, UNUSED const char *argument)
{
    show();
}

static void quit(UNUSED const View *view, UNUSED const char *argument)
{
    stepper.quit = true;
}

static void help(const View *view, const char *argument);

typedef struct {
    const char *name;
    const char *brief; // another name, or ""
    const char *argument;
    const char *help;
    void (*run)(const View *view, const char *argument); // NULL for one that only sets `goal`
    GoalKind goal;
} Command;

static const Command commands[] = {
    {"step", "s", "[N]", "run one bytecode, or N", NULL, GOAL_BYTECODE},
    {"next", "n", "[N]", "run one bytecode, and all of a call", NULL, GOAL_OVER},
    {"line", "l", "[N]", "run to another source line", NULL, GOAL_LINE},
    {"finish", "f", "", "run to the end of this frame", NULL, GOAL_OUT},
    {"continue", "c", "", "run to a breakpoint, or the end", NULL, GOAL_BREAKPOINT},
    {"back", "b", "[N]", "go back one step, or N", go_back, GOAL_NONE},
    {"go", "g", "N", "go to just after step N", go_to, GOAL_NONE},
    {"reverse-continue", "rc", "", "go back to a breakpoint, or the start", continue_backwards, GOAL_NONE},
    {"break", "", "[PLACE]", "stop at Class.method[@PC] or File.java:LINE; or list", add_breakpoint,
     GOAL_NONE},
    {"watch", "", "NAME", "stop when a local, field or array changes", add_watch, GOAL_NONE},
    {"delete", "d", "[N]", "remove breakpoint N, or all", delete_breakpoint, GOAL_NONE},
    {"backtrace", "bt", "", "show this thread's frames", view_backtrace, GOAL_NONE},
    {"print", "p", "NAME", "show a value: a, p.x, a[0], Class.field, #2", view_print, GOAL_NONE},
    {"heap", "", "", "show the objects", view_heap, GOAL_NONE},
    {"pool", "cp", "[CLASS]", "show the constant pool, and what is resolved", view_pool, GOAL_NONE},
    {"threads", "", "", "show the threads and their locks", view_threads, GOAL_NONE},
    {"why", "", "", "show which steps made the value on top of the stack", view_why, GOAL_NONE},
    {"frame", "", "", "draw this frame again", redraw, GOAL_NONE},
    {"save", "", "FILE", "write what has run as .jsonl, .html or text", save, GOAL_NONE},
    {"input", "", "FILE", "give the program FILE as its standard input", set_input, GOAL_NONE},
    {"help", "h", "", "show this list", help, GOAL_NONE},
    {"quit", "q", "", "leave, and end the program", quit, GOAL_NONE},
};

static void help(const View *view, UNUSED const char *argument)
{
    for (const Command *command = commands; command < commands + COUNT_OF(commands); command++)
        buffer_format(view->out, "  %-3s%s %-*s%s\n", command->brief, command->name,
                      17 - (int)strlen(command->name), command->argument, command->help);
    append_text(view->out, "An empty line repeats the last move. Ctrl-C stops a running program.\n");
}

static void run_command(const char *line)
{
    line += strspn(line, " \t");
    if (*line == '\0')
        line = stepper.last_move != NULL ? stepper.last_move : "s";
    char *name = memory_copy_text(line);
    for (size_t length = strlen(name); strchr(" \t", name[length - 1]) != NULL;)
        name[--length] = '\0';
    char *argument = name + strcspn(name, " \t");
    if (*argument != '\0')
        *argument++ = '\0';
    argument += strspn(argument, " \t");

    const Command *command = commands;
    while (command < commands + COUNT_OF(commands) && !text_equals(name, command->name) &&
           !text_equals(name, command->brief))
        command++;
    View view = current_view();
    int64_t stop = history_stop(&stepper.history);
    if (command == commands + COUNT_OF(commands)) {
        append_text(view.out, "There is no such command; help lists them.\n");
    } else if (command->run != NULL) {
        command->run(&view, argument);
    } else {
        int64_t count = read_number(argument, 1, false);
        set_goal(count > 0 ? command->goal : GOAL_NONE, count);
    }
    bool moved = stepper.goal.kind != GOAL_NONE || history_stop(&stepper.history) != stop;
    if (moved && command->run != go_to && line != stepper.last_move) {
        free(stepper.last_move);
        stepper.last_move = memory_copy_text(line);
    }
    free(name);
}

// Commands, and then the names of the frame's variables and of the methods that are known.
static const char *vocabulary(size_t position, bool is_command)
{
    static Buffer word;
    if (is_command)
        return position < COUNT_OF(commands) ? commands[position].name : NULL;
    const ModelFrame *frame = model_top_frame(focus());
    size_t variables = frame == NULL ? 0 : frame->method->variable_count;
    if (position < variables)
        return frame->method->variables[position].name;
    position -= variables;
    for (size_t i = 0; i < now->classes.count; position -= now->classes.items[i++].listing->method_count) {
        const Listing *listing = now->classes.items[i].listing;
        if (position < listing->method_count) {
            const char *title = listing->methods[position].title;
            word.length = 0;
            buffer_append(&word, title, strcspn(title, "("));
            return word.bytes;
        }
    }
    return NULL;
}

void stepper_start(void)
{
    stepper.live = stepper.history.file == NULL;
    stepper.color = terminal_wants_color(stderr);
    prompt_start(vocabulary);
}

void stepper_add(const Event *event)
{
    stepper.ended |= event->kind == EVENT_END;
    if (!stepper.detached)
        history_add(&stepper.history, event);
}

bool stepper_pause(int64_t thread)
{
    stepper.paused_thread = thread;
    if (!stepper.begun && !stepper.detached) {
        if (stepper.live && thread == 0 && !prompt_interrupted())
            return true;
        stepper.begun = true;
        append_text(&stepper.out,
                    "s steps, b goes back, c continues, q quits; help lists all the commands.\n");
        go_back_to(0, -1);
    }
    while (!stepper.quit && !stepper.detached) {
        if (stepper.goal.kind != GOAL_NONE && !pursue_goal())
            break;
        flush();
        char *line = prompt_read();
        if (line != NULL)
            run_command(line);
        else if (prompt_is_terminal() || !stepper.live)
            stepper.quit = true;
        else
            stepper.detached = true;
        free(line);
    }
    if (stepper.out.length > 0)
        flush();
    if (stepper.detached)
        prompt_stop();
    return !stepper.quit;
}

bool stepper_is_attached(void)
{
    return !stepper.detached;
}

int stepper_program_input(void)
{
    return stepper.input;
}

int stepper_replay(const char *path)
{
    if (!history_open(&stepper.history, path))
        return 1;
    stepper_start();
    stepper_pause(0);
    return stepper.history.damaged;
}
