// -Xshare:list: which of the JDK's code a program uses beyond the boot. This is where common_code.inc comes
// from.
#pragma once

#include <stdbool.h>

// In place of snapshot_save.
void code_list_begin(void);
// Writes a line for each bootstrap class that has been loaded since, or has run a method for the first time.
bool code_list_write(const char *path);
