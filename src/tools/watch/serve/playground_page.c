// The page's data is the JSON of the programs in its menu: [{name, title, source}], the user's first.
#include "tools/watch/serve/playground_page.h"

#include "tools/inspect/page.h"
#include "util/basics.h"
#include "util/json.h"

#include <stdlib.h>

EMBED_TEXT(playground_style, EMBEDDED("tools/watch/serve/web/playground.css"));
EMBED_TEXT(playground_body, EMBEDDED("tools/watch/serve/web/playground.html"));
EMBED_TEXT(playground_script, EMBEDDED("tools/watch/serve/web/playground.js"));

// The build makes lessons.def from the headings of docs/lessons.md.
#define LESSON(name, title) EMBED_TEXT(lesson_##name, EMBEDDED("../examples/" #name ".java"));
#include "lessons.def"
#undef LESSON

static void append_program(Buffer *data, const char *name, const char *title, const char *source)
{
    const char *members[][2] = {{"{\"name\":", name}, {",\"title\":", title}, {",\"source\":", source}};
    buffer_append_byte(data, data->length == 0 ? '[' : ',');
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        buffer_append_text(data, members[i][0]);
        json_append_string(data, members[i][1]);
    }
    buffer_append_byte(data, '}');
}

void playground_page_append(Buffer *out, const char *name, const char *source)
{
    Buffer data = {0};
    if (*name != '\0')
        append_program(&data, name, name, source);
#define LESSON(name, title) append_program(&data, #name ".java", title, lesson_##name);
#include "lessons.def"
    buffer_append_byte(&data, ']');

    // It fetches the editor and its runs from the server, and shows the pages that come back in frames.
    Page page = {"minijvm playground", playground_style, playground_body,
                 (const char *[]){playground_script, NULL},
                 "script-src-elem 'self' 'unsafe-inline'; style-src-elem 'self' 'unsafe-inline'; "
                 "connect-src 'self'; frame-src blob:; "};
    char *text;
    size_t length;
    FILE *stream = open_memstream(&text, &length);
    if (stream == NULL)
        vm_give_up("out of memory");
    page_begin(stream, &page);
    page_data(stream, data.bytes, data.length);
    page_end(stream, &page);
    fclose(stream);
    buffer_append(out, text, length);
    free(text);
    buffer_free(&data);
}
