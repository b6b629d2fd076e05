// java.lang.String to and from C text. What makes a string collects, and returns null with an exception
// pending.
#pragma once

#include "runtime/object.h"
#include "util/buffer.h"

// From modified UTF-8, or standard UTF-8.
Ref string_from_utf8(Thread *thread, const char *text, size_t length);
Ref string_from_text(Thread *thread, const char *text);
Ref string_from_utf16(Thread *thread, const uint16_t *units, size_t length);
typedef Ref StringMaker(Thread *thread, const char *text);
Ref string_array_from_texts(Thread *thread, const char *const *texts, size_t count, StringMaker *make);
// Never collects.
Ref string_intern(Thread *thread, Ref string);
Ref string_intern_symbol(Thread *thread, Symbol symbol);

int32_t string_length(Ref string);
uint16_t string_char_at(Ref string, int32_t index);
// As modified UTF-8.
void string_append_utf8(Buffer *buffer, Ref string);
// The symbol lasts as long as the arena.
Symbol string_to_symbol(Arena *arena, Ref string);
// The same, with slashes for its dots.
Symbol string_to_internal_name(Arena *arena, Ref string);
