// --list and --hex: class files shown to people. Nothing is executed, and no VM is needed.
#pragma once

#include "archive/targets.h"

// Each returns false if a target is missing or damaged, or the output could not be written. The cause is
// then on stderr.
bool inspect_list(const Targets *targets);
bool inspect_hex(const Targets *targets);
bool inspect_hex_page(const Targets *targets, const char *path);
