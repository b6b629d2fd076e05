// Writes the ladder's page and the pages of feedback.
#include "tools/conform/html.h"

#include "tools/conform/files.h"

const char html_signature[] = "<meta name=generator content=minijvm-conform>";

static const char style[] =
    ":root { color-scheme: light dark; font: 16px/1.4 system-ui, sans-serif }\n"
    "body { max-width: 70rem; margin: 1rem auto; padding: 0 1rem; overflow-wrap: anywhere }\n"
    "pre { background: #8882; padding: .6rem; overflow-x: auto }\n"
    "table { border-collapse: collapse; display: block; overflow-x: auto; overflow-wrap: normal }\n"
    "th, td { border: 1px solid #8886; padding: .2rem .6rem; text-align: left }\n"
    ".good { background: #2a43 } .bad { background: #e335 } .idle { background: #8882 }\n"
    ".grid { display: grid; grid-template-columns: repeat(auto-fill, minmax(15rem, 1fr)); gap: 2px; padding: "
    "0 }\n"
    ".grid li { display: flex; justify-content: space-between; padding: .1rem .5rem }\n";

const char *html_text(const char *text)
{
    Buffer escaped = {0};
    while (*text != '\0') {
        size_t plain = strcspn(text, "<>&\"\n");
        text_append_visible(&escaped, text, plain);
        text += plain;
        if (*text == '\n')
            buffer_append_byte(&escaped, *text++);
        else if (*text != '\0')
            buffer_format(&escaped, "&#%d;", *text++);
    }
    return text_from_buffer(&escaped);
}

Buffer html_begin(const char *title)
{
    Buffer page = {0};
    buffer_format(
        &page,
        "<!DOCTYPE html>\n<html lang=en>\n<meta charset=utf-8>\n%s\n"
        "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n<style>\n%s</style>\n",
        html_signature, style);
    html_add(&page, "<title>%s</title>\n<h1>%s</h1>\n", title, title);
    return page;
}

void html_add(Buffer *page, const char *markup, ...)
{
    va_list texts;
    va_start(texts, markup);
    for (const char *hole; (hole = strstr(markup, "%s")) != NULL; markup = hole + strlen("%s")) {
        buffer_append(page, markup, hole - markup);
        buffer_append_text(page, html_text(va_arg(texts, const char *)));
    }
    va_end(texts);
    buffer_append_text(page, markup);
}

void html_store(Buffer *page, const char *path)
{
    file_store(path, page->bytes, page->length);
    buffer_free(page);
}
