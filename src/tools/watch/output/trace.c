// What the trace formats share, and the simplest of them, JSON Lines.
#include "tools/watch/output/trace.h"

#include "tools/watch/output/phrases.h"
#include "util/terminal.h"

enum { DRAIN_SIZE = 64 * 1024 };

static void write_json_line(Trace *trace, const Event *event)
{
    event_append_json_members(&trace->pending, event);
    append_text(&trace->pending, "}\n");
}

void trace_drain_verbatim(Trace *trace, UNUSED bool last)
{
    fwrite(buffer_text(&trace->pending), 1, trace->pending.length, trace->output.stream);
}

static const TraceFormat json_lines_format = {write_json_line, trace_drain_verbatim};

Trace *trace_open(const char *path)
{
    Output output;
    if (!output_open(&output, path))
        return NULL;
    Trace *trace = MEMORY_NEW(Trace, 1);
    trace->output = output;
    trace->format = &text_format;
    if (path_has_extension(path, ".jsonl"))
        trace->format = &json_lines_format;
    else if (path_has_extension(path, ".html") || path_has_extension(path, ".htm"))
        trace->format = &page_format;
    trace->model.frames_only = trace->format == &text_format;
    trace->text.color = terminal_wants_color(output.stream);
    return trace;
}

static bool drain(Trace *trace, bool last)
{
    trace->format->drain(trace, last);
    trace->pending.length = 0;
    return output_flush(&trace->output);
}

void trace_write(void *context, const Event *event)
{
    Trace *trace = context;
    if (trace->output.failed)
        return;
    if (trace->pending.length >= DRAIN_SIZE && event->kind <= EVENT_STEP)
        drain(trace, false);
    trace->format->write(trace, event);
    if (trace->format != &json_lines_format)
        model_apply(&trace->model, event);
}

bool trace_flush(Trace *trace)
{
    return !trace->output.failed && (trace->pending.length == 0 || drain(trace, false));
}

bool trace_close(Trace *trace)
{
    drain(trace, true);
    bool good = output_close(&trace->output);
    model_clear(&trace->model);
    buffer_free(&trace->pending);
    buffer_free(&trace->scratch);
    free(trace);
    return good;
}
