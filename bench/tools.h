// The real tools that bench/tools lists.
#pragma once

#include "measure.h"

// A row for each line of bench/tools/LIST.txt that the filters let through.
Row *tools_read(const char *list, size_t *count);
// Between these two, the working folder is a temporary one with the tools' inputs.
void tools_enter_folder(void);
void tools_leave_folder(void);
