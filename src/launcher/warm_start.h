// The launcher's side of the start-up snapshot. In a build without it (-DMINIJVM_SNAPSHOT=OFF) every start is
// a cold one.
#pragma once

#include "launcher/options.h"
#include "runtime/thread.h"

// False if a system property may change how the JDK boots, or how it searches the class path.
bool warm_start_is_ordinary(const Options *options);
// Restores a snapshot, or gets ready to make one. Call it after heap_start and before anything is allocated.
// On false, boot the JDK as usual.
bool warm_start_open(Options *options);
// Takes the place of jdk_boot_base and jdk_boot_application. May throw.
bool warm_start_boot(Thread *thread, Options *options);
// After the boot: lets the run skip the checks that its classes passed in an earlier one.
void warm_start_keep_verdicts(Options *options);
// On every way out of the process.
void warm_start_finish(void);
