// Writes an HTML page that stands alone: its style, script and data are inside it, and it may fetch nothing.
#pragma once

#include <stdio.h>

// Defines `const char name[]`, the zero-terminated text of a file under src/. Use it in a C file with "page"
// in its name, for a file in that folder's web/, so that the build sees the dependency.
#define EMBED_TEXT(name, path)                                                                               \
    __asm__(".pushsection .rodata\n" #name ":\n.incbin \"" path "\"\n.byte 0\n.popsection");                 \
    extern const char name[]

typedef struct {
    const char *title;          // any text
    const char *style;          // follows web/base.css
    const char *body;           // markup
    const char *const *scripts; // ends with NULL. They follow web/base.js, all in one scope: see page_end.
} Page;

// Write the page's data between these two, with page_data; its scripts get it from pageData(). The caller
// checks the stream for errors.
void page_begin(FILE *out, const Page *page);
// A piece of JSON or of base64. Nothing in it can end the element that holds it.
void page_data(FILE *out, const char *text, size_t length);
// The scripts are ES modules, joined into one in the order given. Their `import` lines, which must each be
// one line, are dropped; so their top-level names must differ.
void page_end(FILE *out, const Page *page);
