// What the trace formats share, and the simplest of them, JSON Lines.
#include "tools/watch/output/trace.h"

#include "tools/watch/output/phrases.h"
#include "tools/watch/settings.h"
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

static const TraceFormat *format_of(const char *path)
{
    static const struct {
        const char *extension;
        const TraceFormat *format;
    } formats[] = {{".jsonl", &json_lines_format}, {".html", &page_format},   {".htm", &page_format},
                   {".svg", &picture_format},      {".md", &markdown_format}, {".markdown", &markdown_format},
                   {".tex", &latex_format},        {".csv", &csv_format}};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (path_has_extension(path, formats[i].extension))
            return formats[i].format;
    }
    return &text_format;
}

bool trace_has_format(const char *path)
{
    return format_of(path) != &text_format;
}

static Trace *open_one(const char *path)
{
    Output output;
    if (!output_open(&output, path))
        return NULL;
    Trace *trace = MEMORY_NEW(Trace, 1);
    trace->output = output;
    trace->format = format_of(path);
    trace->text.color = terminal_wants_color(output.stream);
    return trace;
}

Trace *trace_open(const char *path)
{
    const TraceFormat *format = format_of(path);
    bool is_worksheet = watch_settings.options.worksheet != NULL;
    if (is_worksheet && format != &markdown_format && format != &latex_format && format != &csv_format) {
        watch_say("--worksheet needs a table: FILE.md, FILE.tex or FILE.csv. In a page, press P to predict.");
        return NULL;
    }
    if (format == &json_lines_format &&
        (watch_settings.detail != DETAIL_BYTECODES || watch_settings.options.quiet_vm != NULL)) {
        watch_say(
            "a .jsonl trace records everything; give --detail or --quiet-vm when you open it with --step=%s",
            path);
        return NULL;
    }
    Trace *trace = open_one(path);
    if (trace == NULL || !is_worksheet)
        return trace;
    const char *extension = strrchr(path, '.');
    buffer_format(&trace->scratch, "%.*s-key%s", (int)(extension - path), path, extension);
    trace->key = open_one(trace->scratch.bytes);
    if (trace->key != NULL)
        return trace;
    trace_close(trace);
    return NULL;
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
    if (trace->key != NULL)
        trace_write(trace->key, event);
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
    if (trace->key != NULL)
        trace_flush(trace->key);
    return !trace->output.failed && (trace->pending.length == 0 || drain(trace, false));
}

bool trace_close(Trace *trace)
{
    drain(trace, true);
    bool good = output_close(&trace->output);
    if (trace->key != NULL)
        good &= trace_close(trace->key);
    model_clear(&trace->model);
    buffer_free(&trace->text.comment);
    buffer_free(&trace->pending);
    buffer_free(&trace->scratch);
    free(trace);
    return good;
}
