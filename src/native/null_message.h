// The message of a NullPointerException that the VM threw (JEP 358), worded as java words it.
#pragma once

#include "runtime/class.h"
#include "util/buffer.h"

// Appends what the instruction at `bci` could not do and, where the code shows it, what was null. Appends
// nothing if the instruction cannot meet a null.
void null_message_append(Buffer *text, const Method *method, uint32_t bci);
