// Taking an exception to its handler (JVMS 2.10). An exception is pending when each of these is called.
#pragma once

#include "runtime/frame.h"

enum { NO_HANDLER = -1 };

// Pops frames until one catches the exception, and leaves that frame at the handler's first instruction, with
// the exception alone on its operand stack. Returns false if it has come to a FRAME_FROM_C instead.
bool unwind(Thread *thread);

// The first entry of the method's exception table that covers `bci` and catches the exception. Its handler's
// pc is the result, or NO_HANDLER. It may load classes, and one that fails to load replaces the exception.
int unwind_find_handler(Thread *thread, const Method *method, uint32_t bci, ExceptionHandler *found);

// Releases the lock of a synchronized method that the exception ends.
void unwind_release_lock(Thread *thread, Ref lock);
