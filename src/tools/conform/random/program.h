// Random Java programs. Each ends, prints checksums of all that it computed, and has one right output.
#pragma once

#include "tools/conform/random/syntax.h"

#include <stdint.h>

// The public class Random<number>. The number alone decides the program.
Syntax *program_generate(Arena *arena, uint64_t number);
