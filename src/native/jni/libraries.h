// Native libraries, and the search in them for a native method's function.
//
// A library's addresses mean nothing to a process that starts from a snapshot. So each is remembered with the
// generation of the process that found it, and a later process opens the library again when it needs it.
#pragma once

#include "runtime/thread.h"

// 0 until this process first needs a library.
extern uint32_t library_generation;

// Makes library_generation this process's own, and sets up again what libraries were set up before the
// snapshot. May run Java code, and throw.
bool libraries_wake(Thread *thread);

// The function that JNI's naming rules give `method`. May run Java code; throws UnsatisfiedLinkError.
void *libraries_find_function(Thread *thread, Method *method);

// Whether any library has been loaded that is not the JDK's own.
extern bool libraries_have_foreign_code;
// Ends the process. If the program has loaded native code, that code's exit handlers run first.
_Noreturn void libraries_exit(int status);
