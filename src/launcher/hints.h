// Beginners' slips: after java's own error, the command that was probably meant.
#pragma once

#include "launcher/options.h"

// For when the main class could not be loaded, or has no main method. Prints on stderr, or nothing.
void hint_after_failed_launch(const Options *options);
