// Bringing the VM up: from the parsed command line to a JDK that is ready to load the main class.
#pragma once

#include "launcher/options.h"

// Returns the main thread; or NULL, having said why.
Thread *boot_vm(Options *options);
// Every way out of a VM that has begun to boot, from any thread.
_Noreturn void exit_vm(int status);
