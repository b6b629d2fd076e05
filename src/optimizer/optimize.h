// The second translation, for a method that has become hot.
#pragma once

#include "optimizer/code.h"

// `at_loop`: the code takes over a frame of the method's first code, at the block that starts at `bci`. NULL
// if the method is too large. Never collects.
Code *optimize_method(Method *method, bool at_loop, uint32_t bci);
