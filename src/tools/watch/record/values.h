// Java values as the text that events carry, KIND:TEXT. Nothing here runs Java code or collects.
#pragma once

#include "runtime/text/characters.h"
#include "util/buffer.h"

enum { QUOTED_CHARS = 48 }; // of a longer string, only these are shown

enum { TYPE_BUILDER = 'T' }; // a reference to a StringBuilder or StringBuffer, to be shown as its text

// The chars of a String or of a builder.
Text chars_of(Ref object);

// `type` is a descriptor's first letter, 'A', 'R' or TYPE_BUILDER. For a reference the caller holds the
// stream's lock, and the object is noted for contents_describe.
void append_slot(Buffer *out, char type, Slot value);
// "hi" or 'a', cut short if it is long.
void append_quoted(Buffer *out, Text text, char quote);
// The same for modified UTF-8.
void append_quoted_utf8(Buffer *out, const char *text, size_t length);
// The first line of a Java string as safe text, without quotes, and cut short after `limit` chars.
void append_java_string(Buffer *out, Ref string, int32_t limit);
