// A JDK release that minijvm has not been tested on may fail to boot in any way, a crash included.
#pragma once

#include "launcher/jdk_home.h"

// Boots such a release in a child process, with no options. If that fails, says what to do and returns false.
// Does nothing for a tested release.
bool trial_boot_passes(const JdkHome *home);
