// Writes events to a file, in the format that its name asks for: .jsonl, .html, or else text.
#pragma once

#include "tools/watch/events/model.h"
#include "tools/watch/output/output.h"

typedef struct Trace Trace;

// An empty path is standard error. On NULL it has said why.
Trace *trace_open(const char *path);
// An EventSink.
void trace_write(void *context, const Event *event);
// Makes all that has been written visible. Call it only between steps. These two say why they return false.
bool trace_flush(Trace *trace);
bool trace_close(Trace *trace);

// The rest is for the formats.
typedef struct {
    // Appends to `trace->pending`. The model is as it was before the event.
    void (*write)(Trace *trace, const Event *event);
    // Sends `trace->pending` to the stream. With `last`, nothing more will come.
    void (*drain)(Trace *trace, bool last);
} TraceFormat;

struct Trace {
    const TraceFormat *format;
    Output output;
    Buffer pending;
    Buffer scratch;
    Model model;
    struct {
        bool color;
        Hints hints;
        bool line_open; // a step's line waits for what the step wrote
        bool line_has_write;
        ptrdiff_t padding;   // to the column for that
        const char *comment; // what goes there if it wrote nothing
        int64_t thread;
        int64_t frame;
        int line;
        int pc;
    } text;
    struct PageEncoder *page;
};

extern const TraceFormat text_format;
extern const TraceFormat page_format;

void trace_drain_verbatim(Trace *trace, bool last);
