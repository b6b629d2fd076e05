// Modified UTF-8 (JVMS 4.4.7), in which each UTF-16 unit is encoded by itself and zero takes two bytes, and
// standard UTF-8.
#pragma once

#include "util/buffer.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { REPLACEMENT_CHARACTER = 0xfffd };

bool utf8_is_ascii(const char *text, size_t length);

// Decodes the character at `*text`, which is before `end`, and steps over it. Takes either encoding, and
// joins surrogate pairs. A byte that begins no character gives REPLACEMENT_CHARACTER.
uint32_t utf8_next(const char **text, const char *end);
// Takes either encoding. Returns the number of units, at most `length`; a NULL `units` only counts them.
size_t utf8_to_utf16(const char *text, size_t length, uint16_t *units);

// Writes one to three bytes of modified UTF-8, and returns how many.
size_t utf8_encode_unit(uint16_t unit, char *text);
// Modified UTF-8, with no zero added. Returns the number of bytes; a NULL `text` only counts them.
size_t utf8_from_utf16(const uint16_t *units, size_t count, char *text);

// Appends standard UTF-8. A lone surrogate becomes '?', as in Java.
void utf8_append_character(Buffer *buffer, uint32_t character);
// Appends text of either encoding in the standard one.
void utf8_append_standard(Buffer *buffer, const char *text, size_t length);
