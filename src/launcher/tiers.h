// Sets up the bytecode interpreter, and the optimiser if this build has it and the options allow.
#pragma once

#include "launcher/options.h"

// Before any method runs. On false it has said why.
bool tiers_start(const Options *options);
// After the boot, and after any snapshot has been saved.
// `spare_work` is for the optimiser's thread, if there is to be one: see optimizer_finish_boot.
void tiers_finish_boot(bool (*spare_work)(void));
// Before the process ends. Writes what -Xcount asked for.
void tiers_finish(void);
