// What --check would say of one class, as data for other tools. These print nothing, trust the classes that
// they cannot find, and put their results in the target's arena.
#pragma once

#include "tools/inspect/check/library.h"

typedef struct {
    const VerifyFault *fault; // NULL if the method is sound
    const char **types;       // by pc, in words; NULL where the verifier did not come
} MethodFindings;

// Of each method, in the file's order. NULL if the class fails the format checks.
const MethodFindings *checker_verify(ClassLibrary *library, const TargetClass *target);
// The verifier's first fault, or NULL if it finds none or the class fails the format checks.
const VerifyFault *checker_first_fault(ClassLibrary *library, const TargetClass *target);
// `java` names no method when the arguments of one outgrow its max_locals. This gives the whole message, or
// NULL if no method has that fault.
const char *checker_explain_format_fault(const TargetClass *target);
