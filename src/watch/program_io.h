// The program's standard streams while it is watched: its output becomes events, and it shares its input with
// the stepper.
#pragma once

#include "runtime/thread.h"

// After the boot, since the library's classes must be there.
void program_io_start(Thread *thread);
