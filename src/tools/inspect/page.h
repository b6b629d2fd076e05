// Writes an HTML page that stands alone: its style, script and data are inside it, and as a rule it fetches
// nothing.
#pragma once

#include <stdio.h>

// Defines `const char name[]`, the zero-terminated text of one or more files under src/, joined:
//     EMBED_TEXT(script, EMBEDDED("a.js") EMBEDDED("b.js"));
// Use it in a C file with "page" in its name, so that the build sees the dependency.
#define EMBEDDED(path) ".incbin \"" path "\"\n"
#define EMBED_TEXT(name, files)                                                                              \
    __asm__(".pushsection .rodata\n.global " #name "\n" #name ":\n" files ".byte 0\n.popsection");           \
    extern const char name[]

// web/base.css, which has the colours of every page.
extern const char page_base_style[];

typedef struct {
    const char *title;          // any text
    const char *style;          // follows web/base.css
    const char *body;           // markup
    const char *const *scripts; // ends with NULL. They follow web/base.js, all in one scope.
    const char *policy; // what it may fetch, as directives of a Content-Security-Policy; "" for nothing
} Page;

// Write the page's data between these two, with page_data; its scripts get it from pageData(). The caller
// checks the stream for errors.
void page_begin(FILE *out, const Page *page);
// A piece of JSON or of base64. Nothing in it can end the element that holds it.
void page_data(FILE *out, const char *text, size_t length);
void page_end(FILE *out, const Page *page);

// Scripts are ES modules, which are joined into one in the order given. Their `import` lines, which must each
// be one line, are dropped; so their top-level names must differ.
void page_write_modules(FILE *out, const char *script);
