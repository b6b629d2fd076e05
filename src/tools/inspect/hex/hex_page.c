// --hex=FILE.html. The page's data is lines of JSON, which web/hex_data.js describes and reads.
#include "classfile/bytecode.h"
#include "tools/inspect/hex/caption.h"
#include "tools/inspect/page.h"
#include "tools/inspect/views.h"
#include "util/json.h"
#include "util/terminal.h"

EMBED_TEXT(hex_style, EMBEDDED("tools/inspect/web/hex.css"));
EMBED_TEXT(hex_body, EMBEDDED("tools/inspect/web/hex.html"));
EMBED_TEXT(hex_script,
           EMBEDDED("tools/inspect/web/hex_data.js") EMBEDDED("tools/inspect/web/hex_glossary.js")
               EMBEDDED("tools/inspect/web/hex_rows.js") EMBEDDED("tools/inspect/web/hex_classes.js")
                   EMBEDDED("tools/inspect/web/hex.js"));

// The page shows the escapes that the terminal shows.
static void append_string(Buffer *data, const char *text)
{
    Buffer shown = {0};
    terminal_append_escaped(&shown, text, strlen(text));
    json_append_string(data, buffer_text(&shown));
    buffer_free(&shown);
}

static void append_part(const Caption *caption, void *context)
{
    Buffer *data = context;
    const Part *part = caption->part;
    buffer_format(data, "%s[%d,%u,%u,%u", part->offset == 0 ? "" : ",", caption->depth, part->offset,
                  part->length, caption->target);
    const Buffer *texts[] = {&caption->name, &caption->value, &caption->meaning, NULL};
    for (const Buffer **text = texts; *text != NULL; text++) {
        buffer_append_byte(data, ',');
        append_string(data, buffer_text(*text));
    }
    buffer_append_byte(data, ']');
}

static void append_sentences(Buffer *data)
{
    for (int opcode = 0; opcode < BYTECODE_COUNT; opcode++) {
        buffer_append_byte(data, opcode == 0 ? '[' : ',');
        append_string(data, bytecode_info[opcode].sentence);
    }
    buffer_append_byte(data, ']');
}

void hex_page_add(Buffer *data, const char *location, const Anatomy *anatomy)
{
    if (data->length == 0)
        append_sentences(data);
    buffer_append_text(data, "\n{\"location\":");
    append_string(data, location);
    buffer_format(data, ",\"faultOffset\":%u,\"faultLength\":%u,\"fault\":", anatomy->fault_offset,
                  anatomy->fault_length);
    append_string(data, anatomy->fault != NULL ? anatomy->fault : "");
    buffer_append_text(data, ",\"faultDetails\":");
    json_append_string(data, anatomy->fault_details);
    buffer_append_text(data, "}\n{\"bytes\":\"");
    for (uint32_t i = 0; i < anatomy->file->length; i++)
        buffer_format(data, "%02x", anatomy->file->bytes[i]);
    buffer_append_text(data, "\",\"parts\":[");
    captions_visit(anatomy, append_part, data);
    buffer_append_text(data, "]}");
}

void hex_page_write(FILE *out, const char *title, const Buffer *data)
{
    const char *const scripts[] = {hex_script, NULL};
    Page page = {title, hex_style, hex_body, scripts, ""};
    page_begin(out, &page);
    page_data(out, data->bytes, data->length);
    page_end(out, &page);
}
