// Verification of a loaded class (JVMS 4.10, 5.4.1).
#pragma once

#include "runtime/class.h"

// Throws VerifyError, ClassFormatError (a malformed stack map), or whatever loading a class that the rules
// ask about throws. It may run Java code and collect, so the caller holds no Lock. A `trusted` class needs no
// call.
bool verify_class(Thread *thread, Class *class);
