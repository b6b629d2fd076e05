// The page. Its data is the JSON Lines trace, each event with its explanation as "say", deflated and in
// base64.
#include "tools/inspect/page.h"
#include "tools/watch/output/explain.h"
#include "tools/watch/output/phrases.h"
#include "tools/watch/output/trace.h"

#include <zlib.h>

EMBED_TEXT(trace_page_style, "tools/watch/web/trace.css");
EMBED_TEXT(trace_page_body, "tools/watch/web/trace.html");
EMBED_TEXT(trace_page_replay, "tools/watch/web/replay.js");
EMBED_TEXT(trace_page_drawing, "tools/watch/web/drawing.js");
EMBED_TEXT(trace_page_picture, "tools/watch/web/picture.js");
EMBED_TEXT(trace_page_motion, "tools/watch/web/motion.js");
EMBED_TEXT(trace_page_panels, "tools/watch/web/panels.js");
EMBED_TEXT(trace_page_timeline, "tools/watch/web/timeline.js");
EMBED_TEXT(trace_page_predict, "tools/watch/web/predict.js");
EMBED_TEXT(trace_page_main, "tools/watch/web/main.js");

enum { CHUNK_SIZE = 3 * 4096 }; // whole groups of base64

typedef struct PageEncoder {
    Page page;
    z_stream zip;
    uint8_t chunk[CHUNK_SIZE];
} PageEncoder;

// Steps are most of the data, so they are arrays: [t, pc, stack, say, outcome, n]. The outcome is the pc that
// it jumped to, "calling", "threw" or null; n is left out if it follows on from the last.
static void write_step(Trace *trace, const ModelFrame *frame, const Event *event)
{
    Buffer *out = &trace->pending;
    explain_instruction(&trace->scratch, &trace->model, frame);
    append_byte(out, '[');
    append_number(out, event->thread, 0);
    append_byte(out, ',');
    append_number(out, event->pc, 0);
    append_byte(out, ',');
    json_append_texts(out, event->stack);
    append_byte(out, ',');
    json_append_string(out, trace->scratch.bytes);
    append_text(out, event->calling         ? ",\"calling\""
                     : event->threw         ? ",\"threw\""
                     : event->next == NO_PC ? ",null"
                                            : ",");
    if (event->next != NO_PC && !event->calling && !event->threw)
        append_number(out, event->next, 0);
    if (event->step != trace->model.step + 1) {
        append_byte(out, ',');
        append_number(out, event->step, 0);
    }
    append_text(out, "]\n");
}

static void write_event(Trace *trace, const Event *event)
{
    const ModelFrame *frame = model_top_frame(model_thread(&trace->model, event->thread));
    trace->scratch.length = 0;
    if (event->kind == EVENT_STEP) {
        if (frame != NULL)
            write_step(trace, frame, event);
        return;
    }
    event_append_json_members(&trace->pending, event);
    if (explain_event(&trace->scratch, &trace->model, event)) {
        append_text(&trace->pending, ",\"say\":");
        json_append_string(&trace->pending, trace->scratch.bytes);
    }
    append_text(&trace->pending, "}\n");
}

// RFC 4648, without the padding, which browsers do not need.
static void write_chunk(PageEncoder *encoder, FILE *out)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    char text[CHUNK_SIZE / 3 * 4];
    size_t length = 0;
    uint32_t bits = 0;
    int bit_count = 0;
    for (const uint8_t *byte = encoder->chunk; byte < encoder->zip.next_out; byte++) {
        bits = bits << 8 | *byte;
        for (bit_count += 8; bit_count >= 6; bit_count -= 6)
            text[length++] = digits[bits >> (bit_count - 6) & 63];
    }
    if (bit_count > 0)
        text[length++] = digits[bits << (6 - bit_count) & 63];
    page_data(out, text, length);
    encoder->zip.next_out = encoder->chunk;
    encoder->zip.avail_out = CHUNK_SIZE;
}

static PageEncoder *begin_page(const Trace *trace)
{
    static const char *const scripts[] = {trace_page_replay,  trace_page_drawing, trace_page_picture,
                                          trace_page_motion,  trace_page_panels,  trace_page_timeline,
                                          trace_page_predict, trace_page_main,    NULL};
    PageEncoder *encoder = MEMORY_NEW(PageEncoder, 1);
    const char *title = trace->model.program != NULL ? trace->model.program : "minijvm";
    encoder->page = (Page){title, trace_page_style, trace_page_body, scripts};
    if (deflateInit(&encoder->zip, Z_BEST_SPEED) != Z_OK)
        memory_checked(NULL);
    encoder->zip.next_out = encoder->chunk;
    encoder->zip.avail_out = CHUNK_SIZE;
    page_begin(trace->output.stream, &encoder->page);
    return encoder;
}

static void drain_page(Trace *trace, bool last)
{
    if (trace->page == NULL)
        trace->page = begin_page(trace);
    PageEncoder *encoder = trace->page;
    encoder->zip.next_in = (Bytef *)trace->pending.bytes;
    encoder->zip.avail_in = (uInt)trace->pending.length;
    for (deflate(&encoder->zip, last ? Z_FINISH : Z_NO_FLUSH); encoder->zip.avail_out == 0;
         deflate(&encoder->zip, last ? Z_FINISH : Z_NO_FLUSH))
        write_chunk(encoder, trace->output.stream);
    if (!last)
        return;
    write_chunk(encoder, trace->output.stream);
    page_end(trace->output.stream, &encoder->page);
    deflateEnd(&encoder->zip);
    free(encoder);
}

const TraceFormat page_format = {write_event, drain_page};
