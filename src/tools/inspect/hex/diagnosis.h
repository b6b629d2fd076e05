// Finds what is wrong with a class file, for --hex: the field to blame, or what the verifier has against it.
#pragma once

#include "tools/inspect/check/library.h"
#include "tools/inspect/hex/anatomy.h"

// The anatomy of the target, in its arena, with the fault moved to its cause where that can be found.
Anatomy diagnosis_of(ClassLibrary *library, const TargetClass *target);
