// One run of the playground's program: by another minijvm, in a folder that is made for it and then removed,
// within limits of time, memory and output. The limits are against mistakes; they are no sandbox.
#pragma once

#include "util/arena.h"

#include <stdbool.h>

typedef struct {
    const char *name; // of the source file, with no folder
    const char *source;
    const char *input;
    bool wants_trace; // otherwise it is only compiled, for the class file page
    const char *java_home;
    const char *original; // the user's file, whose neighbours are copied for the program; or ""
} Trial;

// The texts are in the caller's arena.
typedef struct {
    const char *output;  // standard output and error, with the compiler's messages
    const char *page;    // "" if it did not compile
    const char *problem; // a sentence on why it was stopped, or could not start; or ""
    int status;
} TrialResult;

TrialResult trial_run(Arena *arena, const Trial *trial);

// After this, a signal that would end the process ends the trial that is running, and is noted.
void trials_catch_signals(void);
bool trials_are_interrupted(void);
