// Prints measurements as Markdown.
#pragma once

#include "measure.h"

// Ratios are to the first contender.
void table_print(const char *title, const Row *rows, size_t row_count, const Contender *contenders,
                 size_t contender_count);
