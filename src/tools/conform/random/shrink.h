// Makes a failing program smaller.
#pragma once

#include "tools/conform/random/syntax.h"

// Tries one simplification after another, and keeps each for which `still_fails` holds of the tree, until
// none is left or the deadline (on clock_seconds) has passed.
void shrink(Arena *arena, Syntax *tree, bool (*still_fails)(void *context), void *context, double deadline);
