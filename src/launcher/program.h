// Running the user's program on a booted VM.
#pragma once

#include "launcher/options.h"

// Loads the main class, runs its main method and waits for the program's threads. Returns the exit status.
int program_run(Thread *thread, Options *options);
