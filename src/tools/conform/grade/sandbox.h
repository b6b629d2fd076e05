// Runs what students wrote with no more rights than it needs. Landlock decides which files a process may read
// and write, and a seccomp filter allows only the system calls that reach no other process and no network.
#pragma once

#include "tools/conform/process.h"

// What one run may do beyond reading the system's programs and libraries.
typedef struct {
    Words readable;
    Words writable;
    bool may_start_processes; // which are held to the same
    bool unconfined;          // for a run that has nothing of a student's
} Rights;

// Lets every run read `tools` too, but nothing of the `secrets`, even where one lies inside a folder of the
// system's. Gives up if the kernel cannot do this. With --no-sandbox, it and sandbox_run confine nothing.
void sandbox_prepare(Words tools, Words secrets);
Run sandbox_run(Words command, Surroundings surroundings, const Rights *rights);
