// The launcher's side of src/attach. In a build without it (-DMINIJVM_ATTACH=OFF) no tool can look into the
// VM.
#pragma once

#include "launcher/options.h"

// Before the boot. On false it has said why.
bool attaching_prepare(const Options *options);
// After the boot. May throw.
bool attaching_start(Thread *thread);
// On every way out of the process.
void attaching_finish(void);
