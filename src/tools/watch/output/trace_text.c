// The text trace: a line for each step, under the source line and the method that it belongs to.
#include "tools/watch/output/explain.h"
#include "tools/watch/output/phrases.h"
#include "tools/watch/output/trace.h"
#include "tools/watch/settings.h"

enum { STEP_WIDTH = 3, INSTRUCTION_WIDTH = 20, STACK_WIDTH = 20, SOURCE_WIDTH = 44, DEEPEST_INDENT = 16 };

static void style(Trace *trace, Style style)
{
    append_style(&trace->pending, trace->text.color, style);
}

static void end_line(Trace *trace)
{
    style(trace, STYLE_NONE);
    append_byte(&trace->pending, '\n');
}

static void close_step_line(Trace *trace)
{
    if (!trace->text.line_open)
        return;
    if (!trace->text.line_has_write && trace->text.comment.length > 0) {
        append_spaces(&trace->pending, trace->text.padding);
        style(trace, STYLE_FAINT);
        append_text(&trace->pending, "// ");
        append_text(&trace->pending, trace->text.comment.bytes);
    }
    end_line(trace);
    trace->text.line_open = false;
}

// The running frame of the thread whose events are being shown is at depth 0 if it is the only one.
static size_t depth_now(const Trace *trace)
{
    const ModelThread *thread = model_thread(&trace->model, trace->text.thread);
    return thread == NULL || thread->frames.count == 0 ? 0 : thread->frames.count - 1;
}

static void begin_line(Trace *trace, size_t depth, int margin, Style line_style)
{
    close_step_line(trace);
    append_spaces(&trace->pending, 2 * (ptrdiff_t)(depth < DEEPEST_INDENT ? depth : DEEPEST_INDENT) + margin);
    style(trace, line_style);
}

static void show_thread(Trace *trace, const ModelThread *thread)
{
    if (thread == NULL || thread->id == trace->text.thread)
        return;
    if (trace->text.thread != 0) {
        const ModelFrame *frame = model_top_frame(thread);
        begin_line(trace, 0, 0, STYLE_BOLD);
        buffer_format(&trace->pending, "--- thread %s%s%s", thread->name, frame == NULL ? "" : ", in ",
                      frame == NULL ? "" : frame->method->title);
        end_line(trace);
    }
    trace->text.thread = thread->id;
}

// Returns the spaces that lead to the next column.
static ptrdiff_t end_column(const Buffer *out, size_t start, ptrdiff_t width)
{
    ptrdiff_t padding = width - text_width(out->bytes + start);
    return padding < 2 ? 2 : padding;
}

// What the step or the line goes on to write will stand beside it.
static void leave_line_open(Trace *trace, ptrdiff_t padding)
{
    trace->text.padding = padding;
    trace->text.line_open = true;
    trace->text.line_has_write = false;
    trace->text.comment.length = 0;
}

static void show_source(Trace *trace, const ModelFrame *frame, const ListedInstruction *at, size_t depth)
{
    // A loop on one line shows that line again on each round. In the view of lines, the jump from a `for`'s
    // update to its condition is no new round.
    bool is_new_round =
        at->pc <= trace->text.pc && (watch_settings.detail != DETAIL_LINES || at->pc >= trace->text.first_pc);
    bool same = frame->id == trace->text.frame && at->line == trace->text.line && !is_new_round;
    trace->text.first_pc = same ? trace->text.first_pc : at->pc;
    trace->text.frame = frame->id;
    trace->text.line = at->line;
    trace->text.pc = at->pc;
    if (same || at->line == 0 || watch_settings.detail == DETAIL_CALLS)
        return;
    Buffer *out = &trace->pending;
    const char *source = model_source_line(&trace->model, frame->method->class, at->line);
    bool stands_alone = watch_settings.detail == DETAIL_LINES;
    begin_line(trace, depth, stands_alone ? 0 : 5, STYLE_SOURCE);
    if (source == NULL)
        append_text(out, "line ");
    if (source == NULL || stands_alone)
        append_number(out, at->line, source != NULL ? STEP_WIDTH : 0);
    size_t start = out->length;
    if (source != NULL) {
        append_spaces(out, stands_alone ? 2 : 0);
        append_text(out, source + strspn(source, " "));
    }
    if (stands_alone)
        leave_line_open(trace, end_column(out, start, SOURCE_WIDTH));
    else
        end_line(trace);
}

// For a remark on what the next instruction has set off.
static void show_coming_source(Trace *trace)
{
    const ModelFrame *frame = model_top_frame(model_thread(&trace->model, trace->text.thread));
    if (frame == NULL || frame->calling)
        return;
    show_source(trace, frame, frame->at, depth_now(trace));
    trace->text.pc--; // the instruction itself is no new round
}

static void write_step(Trace *trace, const ModelFrame *frame, const Event *event)
{
    Buffer *out = &trace->pending;
    const ListedInstruction *at =
        frame->at->pc == event->pc ? frame->at : listing_instruction(frame->method, event->pc);
    if (at == NULL)
        return;
    size_t depth = depth_now(trace);
    show_source(trace, frame, at, depth);
    if (watch_settings.detail != DETAIL_BYTECODES)
        return;
    begin_line(trace, depth, 0, STYLE_FAINT);
    append_number(out, event->step, STEP_WIDTH);
    append_byte(out, ' ');
    append_number(out, event->pc, 3);
    append_text(out, "  ");

    style(trace, STYLE_NONE);
    size_t start = out->length;
    append_instruction(out, at);
    append_spaces(out, end_column(out, start, INSTRUCTION_WIDTH));

    style(trace, STYLE_VALUE);
    start = out->length;
    append_stack(out, event->stack);
    leave_line_open(trace, end_column(out, start, STACK_WIDTH));
    if (!explain_identity(&trace->text.comment, &trace->model, frame))
        append_text(&trace->text.comment, at->comment);
}

static void write_call(Trace *trace, const ModelThread *thread, const Event *event)
{
    Buffer *out = &trace->pending;
    const ListedMethod *method = model_method(&trace->model, event->method);
    if (thread == NULL || method == NULL)
        return;
    begin_line(trace, thread->frames.count, 0, STYLE_BOLD);
    append_text(out, method->title);
    style(trace, STYLE_FAINT);
    if (watch_settings.detail == DETAIL_BYTECODES) {
        append_text(out, "   locals ");
        append_number(out, method->max_locals, 0);
        append_text(out, ", stack ");
        append_number(out, method->max_stack, 0);
    }
    if (thread->frames.count >= DEEPEST_INDENT) {
        append_text(out, ", depth ");
        append_number(out, (int64_t)thread->frames.count + 1, 0);
    }
    if (event->text != NULL) {
        append_text(out, ", called by ");
        append_text(out, event->text);
    }
    style(trace, STYLE_NONE);
    explain_arguments(out, &trace->model, method, event, "   ");
    end_line(trace);

    for (const char *hint;
         (hint = model_take_hint(&trace->model, method->class, &trace->text.hints)) != NULL;) {
        begin_line(trace, thread->frames.count, 5, STYLE_FAINT);
        buffer_format(out, "(%s)", hint);
        end_line(trace);
    }
}

// The text is in `trace->scratch`.
static void write_remark(Trace *trace, Style remark_style)
{
    begin_line(trace, depth_now(trace), watch_settings.detail == DETAIL_BYTECODES ? 7 : 2, remark_style);
    append_text(&trace->pending, "* ");
    append_text(&trace->pending, trace->scratch.bytes);
    end_line(trace);
}

// Likewise. A step's line has room for one write, and a source line for all of its own.
static void write_effect(Trace *trace)
{
    if (!trace->text.line_open || (trace->text.line_has_write && watch_settings.detail == DETAIL_BYTECODES)) {
        write_remark(trace, STYLE_REMARK);
        return;
    }
    if (trace->text.line_has_write)
        append_text(&trace->pending, "; ");
    else
        append_spaces(&trace->pending, trace->text.padding);
    style(trace, STYLE_BOLD);
    append_text(&trace->pending, trace->scratch.bytes);
    trace->text.line_has_write = true;
}

static void write_other(Trace *trace, const Event *event)
{
    bool alarming = event->kind == EVENT_THROW || event->kind == EVENT_UNWIND ||
                    event->kind == EVENT_VERIFY || event->kind == EVENT_DEADLOCK;
    if (!explain_resumption(&trace->scratch, event) && !explain_event(&trace->scratch, &trace->model, event))
        return;
    if (event->kind == EVENT_RESOLVE || event->kind == EVENT_CLASS)
        show_coming_source(trace);
    if (event->kind == EVENT_SET && event->name != NULL)
        write_effect(trace);
    else
        write_remark(trace, alarming ? STYLE_ALARM : STYLE_REMARK);
}

static bool is_shown(const Trace *trace, const Event *event)
{
    if (event->kind == EVENT_SET || event->kind == EVENT_MONITOR)
        return watch_settings.detail != DETAIL_CALLS;
    if (event->kind == EVENT_DEADLOCK) // standard error gets it in any case
        return trace->output.path != NULL;
    return event->kind != EVENT_END && event->kind != EVENT_THREAD &&
           (event->kind != EVENT_RETURN || event->value != NULL);
}

static void write_text(Trace *trace, const Event *event)
{
    const ModelThread *thread = model_thread(&trace->model, event->thread);
    const ModelFrame *frame = model_top_frame(thread);
    if (!is_shown(trace, event))
        return;
    show_thread(trace, thread);
    trace->scratch.length = 0;
    if (event->kind == EVENT_STEP && frame != NULL)
        write_step(trace, frame, event);
    else if (event->kind == EVENT_CALL)
        write_call(trace, thread, event);
    else if (event->kind == EVENT_IO) // so that on a terminal the output follows the line that prints it
        show_coming_source(trace);
    else
        write_other(trace, event);

    if (watch_settings.detail != DETAIL_CALLS)
        explain_note_change(&trace->changes, &trace->model, event);
    while (event->kind >= EVENT_STEP && trace->changes.count > 0) {
        trace->scratch.length = 0;
        if (!explain_next_change(&trace->scratch, &trace->model, &trace->changes))
            break;
        if (watch_settings.detail == DETAIL_LINES)
            write_effect(trace);
        else
            write_remark(trace, STYLE_REMARK);
    }
}

static void drain_text(Trace *trace, bool last)
{
    close_step_line(trace);
    trace_drain_verbatim(trace, last);
}

const TraceFormat text_format = {write_text, drain_text};
