// The page, and the picture that Node.js draws with the page's code. The data of both is the JSON Lines
// trace, each event with its explanation as "say", deflated and in base64.
#include "tools/inspect/page.h"
#include "tools/watch/output/explain.h"
#include "tools/watch/output/phrases.h"
#include "tools/watch/output/trace.h"
#include "tools/watch/settings.h"
#include "util/json.h"

#include <errno.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
#include <zlib.h>

// clang-format off
#define WEB(name) EMBEDDED("tools/watch/web/" name)
EMBED_TEXT(trace_page_style, WEB("trace.css"));
EMBED_TEXT(trace_page_body, WEB("trace.html"));
// These need no document, so they run in Node.js too.
EMBED_TEXT(trace_page_picture,
           WEB("values.js") WEB("objects.js") WEB("replay.js") WEB("moves.js") WEB("drawing.js") WEB("forms.js")
           WEB("layout.js") WEB("plan.js") WEB("frames.js") WEB("heap.js") WEB("picture.js"));
EMBED_TEXT(trace_page_controls,
           WEB("camera.js") WEB("stage.js") WEB("motion.js") WEB("panels.js") WEB("timeline.js") WEB("story.js")
           WEB("predict.js") WEB("main.js"));
EMBED_TEXT(trace_page_handout, WEB("handout.js"));
// clang-format on

enum { CHUNK_SIZE = 3 * 4096 }; // whole groups of base64

typedef struct PageEncoder {
    FILE *out;
    z_stream zip;
    uint8_t chunk[CHUNK_SIZE];
} PageEncoder;

// Steps are most of the data, so they are arrays: [t, pc, stack, say, outcome, n]. The outcome is the pc that
// it jumped to, "calling", "threw" or null; n is left out if it follows on from the last.
static void write_step(Trace *trace, const ModelFrame *frame, const Event *event)
{
    Buffer *out = &trace->pending;
    explain_instruction(&trace->scratch, &trace->model, frame, event->threw);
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
    if (event->kind == EVENT_START && watch_settings.detail != DETAIL_BYTECODES)
        append_text(&trace->pending, ",\"lines\":true");
    if (explain_event(&trace->scratch, &trace->model, event)) {
        append_text(&trace->pending, ",\"say\":");
        json_append_string(&trace->pending, trace->scratch.bytes);
    }
    append_text(&trace->pending, "}\n");
}

// RFC 4648, without the padding, which browsers do not need.
static void write_chunk(PageEncoder *encoder)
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
    page_data(encoder->out, text, length);
    encoder->zip.next_out = encoder->chunk;
    encoder->zip.avail_out = CHUNK_SIZE;
}

static PageEncoder *new_encoder(FILE *out)
{
    PageEncoder *encoder = MEMORY_NEW(PageEncoder, 1);
    encoder->out = out;
    if (deflateInit(&encoder->zip, Z_BEST_SPEED) != Z_OK)
        memory_checked(NULL);
    encoder->zip.next_out = encoder->chunk;
    encoder->zip.avail_out = CHUNK_SIZE;
    return encoder;
}

// Writes what is pending as part of the data. After the `last` of it, the encoder is gone.
static void encode(Trace *trace, bool last)
{
    PageEncoder *encoder = trace->page;
    encoder->zip.next_in = (Bytef *)trace->pending.bytes;
    encoder->zip.avail_in = (uInt)trace->pending.length;
    for (deflate(&encoder->zip, last ? Z_FINISH : Z_NO_FLUSH); encoder->zip.avail_out == 0;
         deflate(&encoder->zip, last ? Z_FINISH : Z_NO_FLUSH))
        write_chunk(encoder);
    if (!last)
        return;
    write_chunk(encoder);
    deflateEnd(&encoder->zip);
    free(encoder);
}

static void drain_page(Trace *trace, bool last)
{
    static const char *const scripts[] = {trace_page_picture, trace_page_controls, NULL};
    const char *title = trace->model.program != NULL ? trace->model.program : "minijvm";
    Page page = {title, trace_page_style, trace_page_body, scripts, ""};
    if (trace->page == NULL) {
        trace->page = new_encoder(trace->output.stream);
        page_begin(trace->output.stream, &page);
    }
    encode(trace, last);
    if (last)
        page_end(trace->output.stream, &page);
}

// On false it has said why.
static bool run_node(FILE *program, FILE *out)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(program), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(out), STDOUT_FILENO);
    pid_t child;
    int error = posix_spawnp(&child, "node", &actions, NULL, (char *[]){"node", "--input-type=module", NULL},
                             environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0)
        return watch_say("a picture is drawn by Node.js, 18 or later, which cannot be run (%s): install the "
                         "package nodejs",
                         strerror(error));
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return status == 0 || watch_say("Node.js, which must be 18 or later, failed to draw the picture");
}

// The program for Node.js is gathered in a file without a name, and run once the trace is complete.
static void drain_picture(Trace *trace, bool last)
{
    if (trace->page == NULL) {
        trace->page = new_encoder(memory_checked(fdopen(memfd_create("picture", MFD_CLOEXEC), "w")));
        page_write_modules(trace->page->out, trace_page_picture);
        page_write_modules(trace->page->out, trace_page_handout);
        fprintf(trace->page->out, "await printPicture(String.raw`%s%s`, \"", page_base_style,
                trace_page_style);
    }
    FILE *program = trace->page->out;
    encode(trace, last);
    if (!last)
        return;
    fputs("\");\n", program);
    rewind(program);
    trace->output.failed |= !run_node(program, trace->output.stream);
    fclose(program);
}

const TraceFormat page_format = {write_event, drain_page};
const TraceFormat picture_format = {write_event, drain_picture};
