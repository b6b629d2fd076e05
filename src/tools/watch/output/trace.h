// Writes events to a file, in the format that its name asks for, or else as text.
#pragma once

#include "tools/watch/output/explain.h"
#include "tools/watch/output/output.h"

typedef struct Trace Trace;

// An empty path is standard error. On NULL it has said why.
Trace *trace_open(const char *path);
// Whether the extension asks for something other than text.
bool trace_has_format(const char *path);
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
    Changes changes;
    Trace *key; // of a worksheet: the same table with its answers
    struct {
        bool color;
        Hints hints;
        bool line_open; // a step's line, or with --detail=lines a source line, waits for what the step wrote
        bool line_has_write;
        ptrdiff_t padding; // to the column for that
        Buffer comment;    // what goes there if it wrote nothing
        int64_t thread;
        int64_t frame;
        int line;
        int first_pc, pc; // where this run of the line began, and where it is
    } text;
    struct TableRow *row;
    struct PageEncoder *page;
};

extern const TraceFormat text_format;
extern const TraceFormat markdown_format, latex_format, csv_format;
extern const TraceFormat page_format, picture_format;

void trace_drain_verbatim(Trace *trace, bool last);
