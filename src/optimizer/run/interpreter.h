// The interpreter, as the rest of the VM sees it.
#pragma once

#include "runtime/thread.h"

typedef struct {
    bool plain;             // -Xplain: no folding, inlining, fusion or intrinsics
    uint32_t hot_threshold; // -Xhot: how many runs of a method or loop make it hot; 0 for the default
    const char *count_file; // -Xcount: where to write how often each run of operations was executed, or NULL
} InterpreterOptions;

// Once in each process, before any method runs.
void interpreter_start(const InterpreterOptions *options);
// Before the process ends. Writes what -Xcount asked for.
void interpreter_finish(void);

// See runtime_hooks.
bool interpreter_run(Thread *thread, Method *method, const Slot *args, Slot *result);
Narrow interpreter_untranslated_entry(void);
