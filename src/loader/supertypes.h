// The superclass and the superinterfaces of a class that is being defined (JVMS 5.3.5, steps 3 and 4).
#pragma once

#include "runtime/thread.h"

// Loads and checks them, and fills in what follows from them: `depth`, `display` but for the class's own
// entry, and `all_interfaces`. Runs Java code, and throws.
bool supertypes_resolve(Thread *thread, Class *class);
