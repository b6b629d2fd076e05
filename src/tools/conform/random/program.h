// Random Java programs. Each ends, prints checksums of all that it computed, and has one right output.
#pragma once

#include "tools/conform/random/syntax.h"

#include <stdint.h>

// Makes a case run in a small heap, and on a stack whose end is soon reached.
#define PROGRAM_HEADER "// options: -Xmx8m -Xss512k\n"

// The public class Random<number>. The number alone decides the program.
Syntax *program_generate(Arena *arena, uint64_t number);
