// The frame around every page that minijvm writes.
#include "tools/inspect/page.h"

#include <string.h>

EMBED_TEXT(page_base_style, EMBEDDED("tools/inspect/web/base.css"));
EMBED_TEXT(page_base_script, EMBEDDED("tools/inspect/web/base.js"));

static void write_title(FILE *out, const char *title)
{
    for (; *title != '\0'; title++) {
        if (*title == '<' || *title == '&')
            fprintf(out, "&#%d;", *title);
        else
            fputc(*title, out);
    }
}

void page_write_modules(FILE *out, const char *script)
{
    while (*script != '\0') {
        size_t length = strcspn(script, "\n");
        length += script[length] == '\n';
        if (strncmp(script, "import ", strlen("import ")) != 0)
            fwrite(script, 1, length, out);
        script += length;
    }
}

void page_begin(FILE *out, const Page *page)
{
    fprintf(out,
            "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
            "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
            "<meta http-equiv=\"Content-Security-Policy\" content=\"%sdefault-src 'none'; img-src data:; "
            "style-src 'unsafe-inline'; script-src 'unsafe-inline'\">\n"
            "<link rel=\"icon\" href=\"data:,\">\n<title>",
            page->policy);
    write_title(out, page->title);
    fprintf(out, "</title>\n<style>\n%s%s</style>\n<body>\n%s", page_base_style, page->style, page->body);
    fputs("<script type=\"text/plain\" id=\"page-data\">", out);
}

void page_data(FILE *out, const char *text, size_t length)
{
    // In JSON a '<' can only be inside a string, where this escape means the same.
    for (const char *bracket; (bracket = memchr(text, '<', length)) != NULL;) {
        fwrite(text, 1, (size_t)(bracket - text), out);
        fputs("\\u003c", out);
        length -= (size_t)(bracket + 1 - text);
        text = bracket + 1;
    }
    fwrite(text, 1, length, out);
}

void page_end(FILE *out, const Page *page)
{
    fputs("</script>\n<script type=\"module\">\n", out);
    page_write_modules(out, page_base_script);
    for (const char *const *script = page->scripts; *script != NULL; script++)
        page_write_modules(out, *script);
    fputs("</script>\n</html>\n", out);
}
