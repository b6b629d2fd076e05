// Calling Java from C, and the other calls that go upward through the folders.
#pragma once

#include "runtime/second_tier.h"

// Filled in by the launcher before boot.
typedef struct {
    // interpreter_run.
    bool (*run_method)(Thread *thread, Method *method, const Slot *args, Slot *result);
    // interpreter_run_frames.
    void (*run_frames)(Thread *thread, Handover handover);
    // interpreter_visit_frames.
    void (*visit_frames)(Frame *first, const Frame *last, const Slot *end, const FrameVisitor *visitor);
    // native_bind: called before a method first runs, to set its `native` and `intrinsic`. For a native
    // method it either sets `native` or throws, and is called again whenever `native` is NULL.
    bool (*bind_native)(Thread *thread, Method *method);
    // Loads and initialises a bootstrap class, for the helpers below and for throw_new.
    Class *(*initialized_class)(Thread *thread, const char *name);
} RuntimeHooks;

extern RuntimeHooks runtime_hooks;

// Runs exactly `method`, whose class the caller has initialised. `args` holds method->argument_slots slots,
// and is copied before anything can move. `result` may be NULL.
static inline bool call_method(Thread *thread, Method *method, const Slot *args, Slot *result)
{
    return runtime_hooks.run_method(thread, method, args, result);
}

// A bootstrap class, initialised; or NULL with an exception pending.
static inline Class *call_class(Thread *thread, const char *name)
{
    return runtime_hooks.initialized_class(thread, name);
}

// These call a method of a bootstrap class by name, or throw NoSuchMethodError. The arguments follow the
// descriptor, each as an int, an int64_t, a double (a float too) or a Ref, which is protected from the start.
// So make at most one object within the list of arguments. `result` may be NULL.
bool call_static(Thread *thread, const char *class_name, const char *name, const char *descriptor,
                 Slot *result, ...);
// The first of the arguments is the receiver, which is not null. Dispatches as invokevirtual does, so it also
// calls private methods and constructors.
bool call_instance(Thread *thread, const char *class_name, const char *name, const char *descriptor,
                   Slot *result, ...);
// A new object, or null.
Ref call_new(Thread *thread, const char *class_name, const char *descriptor, ...);
