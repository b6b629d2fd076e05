// Resolution at first use (JVMS 5.4): an operation that could not be completed when it was translated is
// completed when it runs.
#pragma once

#include "runtime/thread.h"

// Fills in the operands of the top frame's operation, and returns its handler, or 0 with an exception
// pending. The handler is written into the code too, unless the next run must check again.
Narrow resolve_operation(Thread *thread);
