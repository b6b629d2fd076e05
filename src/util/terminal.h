// Writing for a terminal.
#pragma once

#include "util/arena.h"
#include "util/buffer.h"

#include <stdint.h>
#include <stdio.h>

// False for what a terminal would obey or hide: controls, and the marks that break or reorder a line.
bool terminal_can_show(uint32_t character);
// Appends untrusted text (modified or standard UTF-8) as UTF-8, with Java's escapes for the rest: \n, \u001b.
void terminal_append_escaped(Buffer *buffer, const char *text, size_t length);
const char *terminal_escaped(Arena *arena, const char *text);
// True for a terminal, unless NO_COLOR is set or TERM is dumb.
bool terminal_wants_color(FILE *stream);
