// Fingerprints of the JDK's bytecode. C code that stands in for a library method is a second copy of that
// method's logic, and is right only for the bytecode that it was tested against. So it runs only where the
// method's fingerprint is one of those in runtime/jdk/fingerprints.inc.
//
// Any thread may call these, attached or not. They load no class, and never throw or collect.
#pragma once

#include "runtime/class.h"

// A hash of the bytecode of a method of a bootstrap class, and of the private helpers that it relies on.
uint32_t fingerprint_of(const ClassFile *file, const MethodInfo *method);

bool fingerprint_is_listed(uint32_t fingerprint);

// Whether C code may stand in for this method of a bootstrap class. True for a native method, which has no
// bytecode to differ from.
bool method_may_be_replaced(const Method *method);
// Whether that has been asked of the method.
bool method_has_fingerprint(const Method *method);
// After an agent has redefined classes, and with the world stopped: whether the answer has changed.
bool method_recheck_fingerprint(const Method *method);
