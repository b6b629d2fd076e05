// --random: tests the VM on generated programs.
#pragma once

#include <stddef.h>

// In this shard.
size_t random_program_count(void);
// Reports a test for each program, variant and mode.
void random_run(void);
