// --profile: exact counts of bytecodes. The caller holds the stream's lock.
#pragma once

#include "tools/watch/record/watched_class.h"

// A method, as reached through one chain of watched callers.
typedef struct CallPath {
    const WatchedMethod *method;
    uint64_t count; // of the bytecodes run here
    int depth;
    struct CallPath *caller, *first_callee, *sibling;
} CallPath;

// On false these two have said why.
bool profile_open(const char *path);
bool profile_close(void);

// Counts a call. `caller` is NULL for a thread's first watched frame.
CallPath *profile_enter(CallPath *caller, WatchedMethod *method);
