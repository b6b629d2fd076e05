// Checks a flow analysis against the code that it describes, without repeating how it was found.
#pragma once

#include "classfile/flow.h"

// NULL if every instruction finds the kinds that it needs, and every block claims only what each way into it
// provides. Otherwise the first fault, in the flow's arena.
const char *flow_audit(const Flow *flow);
