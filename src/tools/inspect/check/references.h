// Resolution without a VM (JVMS 5.4.3): finds the instructions that would throw a linkage error, and says
// what they probably meant. Whether a module exports a package is not checked, since a command line can
// change it.
#pragma once

#include "tools/inspect/check/library.h"

// Reports each bad reference once, at its first use. What depends on a class that is not found is passed
// over, unless only the JDK could have that class.
void references_check_class(ClassLibrary *library, const KnownClass *class, const VerifyClient *client);
// For the hint after an uncaught linkage error: what is wrong with the instruction at `pc`, which has just
// failed. The text is in `arena`, in the form of a VerifyFault's message. NULL if there is nothing to say.
const char *references_explain(const Targets *where, Arena *arena, const ClassFile *file,
                               const MethodInfo *method, uint32_t pc);
