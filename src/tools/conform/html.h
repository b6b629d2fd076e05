// Plain pages that stand alone, and text that stays text in HTML and XML.
#pragma once

#include "tools/conform/lasting_strings.h"

// Every page of the runner's holds this.
extern const char html_signature[];

// Escapes markup, and spells out what is not printable, apart from newlines.
const char *html_text(const char *text);
// The page has styles for the classes good, bad and idle, and for a list of the class grid.
Buffer html_begin(const char *title);
// Each %s takes a text, which is escaped. There is no other conversion.
void html_add(Buffer *page, const char *markup, ...);
// Frees the buffer.
void html_store(Buffer *page, const char *path);
