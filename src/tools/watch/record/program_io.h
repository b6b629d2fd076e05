// The program's standard streams while it is watched: its output becomes events, and it shares its input with
// the stepper.
#pragma once

#include "runtime/thread.h"

// After the boot, since the library's classes must be there.
void program_io_start(Thread *thread);
// Under the stepper, gives the program a file as its standard input. On false, errno says why.
bool program_io_read_from(const char *path);
