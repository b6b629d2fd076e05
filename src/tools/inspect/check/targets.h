// --check: applies to classes what loading and linking would, without a VM.
#pragma once

#include "archive/targets.h"

// Reports on stdout each fault, each class that a check needed and could not find, and the totals.
// False if there was a fault, or a target could not be read. `*needed_release` is that of the newest class
// that is too new for the JDK, or 0.
bool check_targets(const Targets *targets, int *needed_release);
