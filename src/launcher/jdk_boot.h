// The steps by which java.base starts. Each may throw; on false with no exception, the JDK has said why.
#pragma once

#include "launcher/options.h"

// From nothing up to the module system.
bool jdk_boot_base(Thread *thread, const Options *options);
// The system class loader and the security manager, which may be the user's own code.
bool jdk_boot_application(Thread *thread);
// Prints the pending exception, if any.
void jdk_boot_report_failure(Thread *thread);
