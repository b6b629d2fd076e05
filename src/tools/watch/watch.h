// Watching a program run: --trace, --step, --profile and the options that go with them.
#pragma once

#include "runtime/thread.h"

// Each member is the text after the option's '=', "" if it had none, or NULL if the option was not given.
typedef struct {
    const char *trace;
    const char *step;
    const char *profile;
    const char *only;
    const char *steps;
    const char *max_steps;
    const char *quantum;
    const char *source_path;
    const char *count_steps;
    const char *detail;
    const char *quiet_vm;
    const char *worksheet;
} WatchOptions;

// For --help.
extern const char watch_help[];

// If `argument` is one of the options above, notes it and returns true.
bool watch_take_option(WatchOptions *options, const char *argument);

bool watch_is_wanted(const WatchOptions *options);
// Ask before any file is opened: it would take the place of a standard input that is closed, and be read as
// the stepper's commands. On false it has said why.
bool watch_has_input(const WatchOptions *options);
// True for --step=FILE, which needs neither a main class nor a VM: call watch_replay and exit with its
// result.
bool watch_is_replay(const WatchOptions *options);
int watch_replay(const WatchOptions *options, const char *program);

// Before the VM boots: checks the options and opens the files. On false it has said why; exit with status 1.
// With no option given, this and those below do nothing. `program` names the main class or jar.
bool watch_prepare(const WatchOptions *options, const char *program, const char *class_path);
// True if --only may name methods of the JDK, which a snapshot holds already translated: neither load nor
// save one.
bool watch_needs_fresh_boot(void);
// After boot, and after any snapshot is saved; before the main class is loaded.
void watch_start(Thread *thread);
// On every way out of the process, from any thread. Returns the status to exit with, which differs only when
// a file could not be written.
int watch_finish(int status);
