// What the beans and the diagnostic commands share.
#pragma once

#include "runtime/thread.h"

// The value that the command line gave a system property, whatever the program has set since; or "".
const char *native_property(const char *key);

// A MemoryUsage of the heap as it is now, but for that amount in use. Null with an exception pending.
Ref management_heap_usage(Thread *thread, size_t used);
// The same for the memory of classes and their code.
Ref management_metadata_usage(Thread *thread);
// Which of the two collectors a bean stands for.
bool management_is_full(Ref collector);
