// The table of commands, and the reading of a line.
#include "tools/watch/stepper/commands.h"

#include "tools/watch/output/phrases.h"
#include "tools/watch/output/trace.h"
#include "tools/watch/record/program_io.h"
#include "tools/watch/stepper/breakpoint.h"
#include "tools/watch/stepper/moves.h"
#include "util/c_string.h"

#include <errno.h>

static char *last_move;
static bool has_quit;

// Says what is wrong and returns -1 unless the argument is a number, or empty where there is a default.
static int64_t read_number(const View *view, const char *argument, int64_t least, bool needed)
{
    char *end;
    int64_t number = strtoll(argument, &end, 10);
    if (*argument == '\0' && !needed)
        return 1;
    if (*argument != '\0' && *end == '\0' && number >= least)
        return number;
    buffer_format(view->out, "That needs a number, from %lld up.\n", (long long)least);
    return -1;
}

static void go_back(const View *view, const char *argument)
{
    // In gdb, b sets a breakpoint.
    if (argument[strspn(argument, "-0123456789")] != '\0') {
        breakpoint_add(view->out, view->model, view->frame, argument);
        return;
    }
    int64_t count = read_number(view, argument, 1, false);
    if (count > 0)
        moves_go_back_to(history_stop(view->history) - count, -1);
}

static void go_to(const View *view, const char *argument)
{
    int64_t step = read_number(view, argument, 0, true);
    if (step > view->model->step)
        moves_set_goal(GOAL_STEP, step);
    else if (step >= 0)
        moves_go_back_to(-1, step);
}

static void continue_backwards(UNUSED const View *view, UNUSED const char *argument)
{
    moves_continue_backwards();
}

static void select_outer(const View *view, const char *argument)
{
    int64_t count = read_number(view, argument, 1, false);
    if (count > 0)
        moves_select_frame(count);
}

static void select_inner(const View *view, const char *argument)
{
    int64_t count = read_number(view, argument, 1, false);
    if (count > 0)
        moves_select_frame(-count);
}

static void add_breakpoint(const View *view, const char *argument)
{
    if (*argument == '\0')
        breakpoint_list(view->out);
    else
        breakpoint_add(view->out, view->model, view->frame, argument);
}

static void add_watch(const View *view, const char *argument)
{
    if (*argument == '\0')
        breakpoint_list(view->out);
    else
        breakpoint_add_watch(view->out, view->model, view->frame, argument);
}

static void delete_breakpoint(const View *view, const char *argument)
{
    breakpoint_delete(view->out, argument);
}

// As a shell would have read it, for free().
static char *read_path(const char *argument)
{
    size_t length = strlen(argument);
    size_t quoted = length >= 2 && strchr("\"'", *argument) != NULL && argument[length - 1] == *argument;
    char *bare = memory_checked(strndup(argument + quoted, length - 2 * quoted));
    char *path = path_expand_home(bare);
    free(bare);
    return path;
}

static void save(const View *view, const char *argument)
{
    char *path = read_path(argument);
    bool is_usable = *path != '\0' && !path_is_stream(path, view->history->file);
    Trace *trace = is_usable ? trace_open(path) : NULL;
    if (!is_usable)
        append_text(
            view->out,
            "Name another file: FILE.jsonl for a trace, FILE.html for a page, FILE.md for a table.\n");
    if (trace != NULL) {
        history_export(view->history, trace_write, trace);
        if (trace_close(trace))
            buffer_format(view->out, "Saved %s.\n", path);
    }
    free(path);
}

static void set_input(const View *view, const char *argument)
{
    char *path = read_path(argument);
    if (view->history->file != NULL)
        append_text(view->out, "A saved trace reads no input.\n");
    else if (program_io_read_from(path))
        buffer_format(view->out, "The program's standard input is now %s.\n", path);
    else
        buffer_format(view->out, "Cannot read '%s': %s.\n", path, strerror(errno));
    free(path);
}

static void redraw(UNUSED const View *view, UNUSED const char *argument)
{
    moves_show();
}

static void quit(UNUSED const View *view, UNUSED const char *argument)
{
    has_quit = true;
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
    {"line", "l", "[N]", "run to another source line, also one in a call", NULL, GOAL_LINE},
    {"over", "o", "[N]", "run this source line, and all of its calls", NULL, GOAL_OVER_LINE},
    {"finish", "f", "", "run to the end of this frame", NULL, GOAL_OUT},
    {"continue", "c", "", "run to a breakpoint, or the end", NULL, GOAL_BREAKPOINT},
    {"back", "b", "[N]", "go back one step, or N", go_back, GOAL_NONE},
    {"go", "g", "N", "go to just after step N", go_to, GOAL_NONE},
    {"reverse-continue", "rc", "", "go back to a breakpoint, or the start", continue_backwards, GOAL_NONE},
    {"break", "", "[PLACE]", "stop at Class.method[@PC], [File.java:]LINE or throw [CLASS]; add if CONDITION",
     add_breakpoint, GOAL_NONE},
    {"watch", "", "NAME", "stop when a local, field, array or collection changes", add_watch, GOAL_NONE},
    {"delete", "d", "[N]", "remove breakpoint N, or all", delete_breakpoint, GOAL_NONE},
    {"backtrace", "bt", "", "show this thread's frames", view_backtrace, GOAL_NONE},
    {"up", "", "[N]", "look at the caller's frame", select_outer, GOAL_NONE},
    {"down", "", "[N]", "look at the callee's frame", select_inner, GOAL_NONE},
    {"print", "p", "EXPRESSION", "show a value: p.x, a[i + 1] > 0, list.size(), Class.field, #2", view_print,
     GOAL_NONE},
    {"list", "", "[LINE]", "show the source around this line, or that", view_source, GOAL_NONE},
    {"heap", "", "", "show the objects", view_heap, GOAL_NONE},
    {"pool", "cp", "[CLASS]", "show the constant pool, and what is resolved", view_pool, GOAL_NONE},
    {"threads", "", "", "show the threads and their locks", view_threads, GOAL_NONE},
    {"why", "", "", "show which steps made the value on top of the stack", view_why, GOAL_NONE},
    {"frame", "", "", "draw this frame again", redraw, GOAL_NONE},
    {"save", "", "FILE", "write what has run in any format of --trace", save, GOAL_NONE},
    {"input", "", "FILE", "give the program FILE as its standard input", set_input, GOAL_NONE},
    {"help", "h", "", "show this list", help, GOAL_NONE},
    {"quit", "q", "", "leave, and end the program", quit, GOAL_NONE},
};

// What those who know gdb or jdb will type.
static const struct {
    const char *typed;
    const char *meant;
} habits[] = {
    {"si", "step"},           {"stepi", "step"},   {"ni", "next"},    {"nexti", "next"},
    {"r", "continue"},        {"run", "continue"}, {"rs", "back"},    {"reverse-step", "back"},
    {"where", "backtrace"},   {"locals", "frame"}, {"args", "frame"}, {"stack", "backtrace"},
    {"breakpoints", "break"}, {"exit", "quit"},    {"?", "help"},
};

// By a name, or by the start of just one. NULL if there is none.
static const Command *find_command(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(habits); i++) {
        if (text_equals(name, habits[i].typed))
            name = habits[i].meant;
    }
    const Command *begun = NULL;
    size_t begun_count = 0;
    for (const Command *command = commands; *name != '\0' && command < commands + COUNT_OF(commands);
         command++) {
        if (text_equals(name, command->name) || text_equals(name, command->brief))
            return command;
        if (text_starts_with(command->name, name) && begun_count++ == 0)
            begun = command;
    }
    return begun_count == 1 ? begun : NULL;
}

static void help(const View *view, const char *argument)
{
    const Command *asked = find_command(argument);
    for (const Command *command = commands; command < commands + COUNT_OF(commands); command++) {
        if (asked == NULL || command == asked)
            buffer_format(view->out, "  %-3s%s %-*s%s\n", command->brief, command->name,
                          17 - (int)strlen(command->name), command->argument, command->help);
    }
    if (asked == NULL)
        append_text(view->out, "An empty line repeats the last move. Ctrl-C stops a running program.\n");
}

// Ends the first word, and returns what follows it.
static char *split_word(char *text)
{
    char *rest = text + strcspn(text, " \t");
    if (*rest != '\0')
        *rest++ = '\0';
    return rest + strspn(rest, " \t");
}

bool commands_run(const char *line)
{
    line += strspn(line, " \t\xef\xbb\xbf"); // a file of commands may start with a byte order mark
    if (*line == '\0')
        line = last_move != NULL ? last_move : "s";
    char *words = memory_copy_text(line);
    for (size_t length = strlen(words); length > 0 && strchr(" \t;", words[length - 1]) != NULL;)
        words[--length] = '\0';
    char *name = words;
    char *argument = split_word(name);
    if (text_equals(name, "info") || text_equals(name, "i")) {
        // The b of gdb's `info b` is no step back.
        name = text_equals(argument, "b") ? "break" : argument;
        argument = split_word(argument);
    }

    const Command *command = find_command(name);
    View view = moves_view();
    int64_t stop = history_stop(view.history);
    if (command == NULL) {
        append_text(view.out, "There is no such command; help lists them.\n");
    } else if (command->run != NULL) {
        command->run(&view, argument);
    } else {
        int64_t count = read_number(&view, argument, 1, false);
        moves_set_goal(count > 0 ? command->goal : GOAL_NONE, count);
    }
    bool moved = moves_have_goal() || history_stop(view.history) != stop;
    if (command != NULL && moved && command->run != go_to && line != last_move) {
        free(last_move);
        last_move = memory_copy_text(line);
    }
    free(words);
    return !has_quit;
}

const char *commands_vocabulary(size_t position, bool is_command)
{
    static Buffer word;
    if (is_command)
        return position < COUNT_OF(commands) ? commands[position].name : NULL;
    const Model *now = moves_view().model;
    const ModelFrame *frame = moves_view().frame;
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
