// Optimising on a thread of its own, while the program goes on in the interpreter. A processor that would
// otherwise be idle then does the work, so methods can be optimised sooner. It also serves mapping_expect.
#pragma once

#include "runtime/class.h"

// From now on requests may be taken. Until then none is. For `spare_work`, see optimizer_allow.
void background_allow(bool (*spare_work)(void));

// Has `work` called soon with these arguments, at a time when no collection can happen. Returns false if that
// cannot be arranged. A request may also be lost later, if its method might have been unloaded meanwhile.
bool background_request(void (*work)(Method *method, int32_t place), Method *method, int32_t place);
