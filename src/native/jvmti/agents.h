// JVMTI, as the launcher sees it: loading agents, and telling them of the VM's start and end.
#pragma once

#include "runtime/thread.h"
#include "util/buffer.h"

typedef struct {
    const char *library; // a path, or a name such as "jdwp"
    bool is_path;
    const char *options; // NULL if none were given
} AgentRequest;

// Lets native libraries ask for JVMTI. It does no other work, so every run calls it. Debugging
// needs the observer for itself.
void agents_allow(int release, bool allows_debugging);

// Before the boot, and after native_start: runs the agent's Agent_OnLoad, which may add to the options of the
// loader and the natives. On false `complaint` says why.
bool agents_load(AgentRequest request, Buffer *complaint);
// The JDK has booted. Java agents now run their premain methods, and a debugger may hold the thread.
void agents_start(Thread *thread);
// Runs Agent_OnAttach in a live VM, and returns its result; or -1, with a complaint.
int agents_load_live(Thread *thread, AgentRequest request, Buffer *complaint);
// On the way out of the process.
void agents_finish(void);
