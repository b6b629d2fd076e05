// Gives a method its first code.
#pragma once

#include "runtime/frame.h"

// Does nothing if it has some. Never throws or collects. Returns `method`.
Method *translate_method(Method *method);

// For a snapshot: translates a method of a linked class that has not run, with all that can be resolved
// unnoticed already resolved.
void translate_method_ahead(Method *method);
