// -Xcount: how often each operation of optimised code ran, from which fused_runs.def is chosen.
#pragma once

#include "optimizer/code.h"
#include "optimizer/emit/operation.h"

extern bool run_counts_wanted;

// The code has a count operation before and after each of its own.
void run_counts_add(const Code *code, const PlacedOperation *operations, uint32_t count);

// Each piece of code is a line with its method's name, then a line for each operation: how often it began,
// how often it went on to the next, its variant's number and name, and notes for a reader.
void run_counts_write(const char *path);
