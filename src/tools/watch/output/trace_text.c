// The text trace: a line for each step, under the source line and the method that it belongs to.
#include "tools/watch/output/explain.h"
#include "tools/watch/output/phrases.h"
#include "tools/watch/output/trace.h"

enum { STEP_WIDTH = 3, INSTRUCTION_WIDTH = 20, STACK_WIDTH = 20, DEEPEST_INDENT = 16 };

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
    if (!trace->text.line_has_write && *trace->text.comment != '\0') {
        append_spaces(&trace->pending, trace->text.padding);
        style(trace, STYLE_FAINT);
        append_text(&trace->pending, "// ");
        append_text(&trace->pending, trace->text.comment);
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

static void show_source(Trace *trace, const ModelFrame *frame, const ListedInstruction *at, size_t depth)
{
    // A loop on one line shows that line again on each round.
    bool same = frame->id == trace->text.frame && at->line == trace->text.line && at->pc > trace->text.pc;
    trace->text.frame = frame->id;
    trace->text.line = at->line;
    trace->text.pc = at->pc;
    if (same || at->line == 0)
        return;
    const char *source = model_source_line(&trace->model, frame->method->class, at->line);
    begin_line(trace, depth, 5, STYLE_SOURCE);
    if (source != NULL) {
        append_text(&trace->pending, source + strspn(source, " "));
    } else {
        append_text(&trace->pending, "line ");
        append_number(&trace->pending, at->line, 0);
    }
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

// Returns the spaces that lead to the next column.
static ptrdiff_t end_column(const Buffer *out, size_t start, ptrdiff_t width)
{
    ptrdiff_t padding = width - text_width(out->bytes + start);
    return padding < 2 ? 2 : padding;
}

static void append_stack(Buffer *out, Texts stack)
{
    append_byte(out, '[');
    for (size_t i = 0; i < stack.count; i++) {
        append_text(out, i > 0 ? ", " : "");
        append_value(out, stack.items[i]);
    }
    append_byte(out, ']');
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
    trace->text.padding = end_column(out, start, STACK_WIDTH);
    trace->text.line_open = true;
    trace->text.line_has_write = false;
    trace->text.comment = at->comment;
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
    append_text(out, "   locals ");
    append_number(out, method->max_locals, 0);
    append_text(out, ", stack ");
    append_number(out, method->max_stack, 0);
    if (thread->frames.count >= DEEPEST_INDENT) {
        append_text(out, ", depth ");
        append_number(out, (int64_t)thread->frames.count + 1, 0);
    }
    if (event->text != NULL) {
        append_text(out, ", called by ");
        append_text(out, event->text);
    }
    style(trace, STYLE_NONE);
    for (size_t slot = 0, shown = 0; slot < event->values.count; slot++) {
        if (*event->values.items[slot] == '\0')
            continue;
        append_text(out, shown++ == 0 ? "   " : ", ");
        listing_append_local(out, listing_variable_name(method, (int)slot, (int)event->pc), (int)slot);
        append_text(out, " = ");
        append_value(out, event->values.items[slot]);
    }
    end_line(trace);

    for (const char *hint;
         (hint = model_take_hint(&trace->model, method->class, &trace->text.hints)) != NULL;) {
        begin_line(trace, thread->frames.count, 5, STYLE_FAINT);
        buffer_format(out, "(%s)", hint);
        end_line(trace);
    }
}

static void write_remark(Trace *trace, const Event *event)
{
    trace->scratch.length = 0;
    if (event->kind == EVENT_SET && event->stack.items != NULL) {
        append_text(&trace->scratch, "the call returns; the stack is ");
        append_stack(&trace->scratch, event->stack);
    } else if (!explain_event(&trace->scratch, &trace->model, event)) {
        return;
    }
    if (event->kind == EVENT_SET && event->name != NULL && trace->text.line_open &&
        !trace->text.line_has_write) {
        append_spaces(&trace->pending, trace->text.padding);
        style(trace, STYLE_BOLD);
        append_text(&trace->pending, trace->scratch.bytes);
        trace->text.line_has_write = true;
        return;
    }
    bool alarming = event->kind == EVENT_THROW || event->kind == EVENT_UNWIND || event->kind == EVENT_VERIFY;
    begin_line(trace, depth_now(trace), 7, alarming ? STYLE_ALARM : STYLE_REMARK);
    append_text(&trace->pending, "* ");
    append_text(&trace->pending, trace->scratch.bytes);
    end_line(trace);
}

static void write_text(Trace *trace, const Event *event)
{
    const ModelThread *thread = model_thread(&trace->model, event->thread);
    const ModelFrame *frame = model_top_frame(thread);
    if (event->kind == EVENT_END || event->kind == EVENT_THREAD)
        return;
    show_thread(trace, thread);
    if (event->kind == EVENT_RESOLVE || (event->kind == EVENT_CLASS && event->listing == NULL))
        show_coming_source(trace);
    if (event->kind == EVENT_STEP && frame != NULL)
        write_step(trace, frame, event);
    else if (event->kind == EVENT_CALL)
        write_call(trace, thread, event);
    else if (event->kind != EVENT_RETURN || event->value != NULL)
        write_remark(trace, event);
}

static void drain_text(Trace *trace, bool last)
{
    close_step_line(trace);
    trace_drain_verbatim(trace, last);
}

const TraceFormat text_format = {write_text, drain_text};
