// The launcher's side of the start-up snapshot. In a build without it (-DMINIJVM_SNAPSHOT=OFF) every start is
// a cold one.
#pragma once

#include "launcher/options.h"
#include "launcher/tiers.h"
#include "runtime/thread.h"

// False if a system property may change how the JDK boots, or how it searches the class path.
bool warm_start_is_ordinary(const Options *options);
// Looks for what earlier runs of this program have kept. Call it before the rest.
void warm_start_choose_program(const Options *options, bool is_ordinary);
// Restores a snapshot, or gets ready to make one. Call it after heap_start and before anything is allocated.
// On false, boot the JDK as usual.
bool warm_start_open(Options *options);
// Takes the place of jdk_boot_base and jdk_boot_application. May throw.
bool warm_start_boot(Thread *thread, Options *options);
// After the boot: lets the run use what earlier runs of its program have kept, and returns the optimiser's
// part.
Foresight warm_start_take_shortcuts(const Options *options);
// On every way out of the process.
void warm_start_finish(void);
