// Calling Java from C, and the other calls that go upward through the folders.
#pragma once

#include "runtime/thread.h"

// Filled in by the launcher before boot.
typedef struct {
    // interpreter_run.
    bool (*run_method)(Thread *thread, Method *method, const Slot *args, Slot *result);
    // interpreter_untranslated_entry(): the `entry` of every new Method.
    Narrow untranslated_entry;
    // native_bind: called before a method first runs, to set its `native` and `intrinsic`. For a native
    // method it either sets `native` or throws, and is called again whenever `native` is NULL.
    bool (*bind_native)(Thread *thread, Method *method);
} RuntimeHooks;

extern RuntimeHooks runtime_hooks;

// Runs exactly `method`, whose class the caller has initialised. `args` holds method->argument_slots slots,
// and is copied before anything can move. `result` may be NULL.
static inline bool call_method(Thread *thread, Method *method, const Slot *args, Slot *result)
{
    return runtime_hooks.run_method(thread, method, args, result);
}
