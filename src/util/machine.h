// What this process may use of the machine: all of it, or its container's share.
#pragma once

#include <stdbool.h>
#include <stddef.h>

size_t machine_memory(void);
// The processors that it may run on.
int machine_processors(void);
// The same, but no more than a container's quota of time can keep busy.
int machine_processor_share(void);
// Whether a container holds it to less memory or time than the machine has.
bool machine_is_rationed(void);
// Raises the limit on open files as far as it can go, as java does.
void machine_allow_many_files(void);
