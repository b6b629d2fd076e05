// The launcher's side of native/jvmti. In a build without it (-DMINIJVM_JVMTI=OFF) agents are refused.
#pragma once

#include "launcher/options.h"

// Before the boot: loads the agents that the options name. On false it has said why.
bool launcher_load_agents(Options *options);
// After the boot, and before the main class is loaded.
void launcher_start_agents(Thread *thread, const Options *options);
// On every way out of the process.
void launcher_finish_agents(void);
