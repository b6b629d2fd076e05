// What can be typed at the stepper's prompt.
#pragma once

#include "tools/watch/stepper/prompt.h"

// Returns false if the line says to quit.
bool commands_run(const char *line);
// Commands, and then the names of the frame's variables and of the methods that are known.
Vocabulary commands_vocabulary;
