// A method's first translation.
#pragma once

#include "runtime/frame.h"

// `tier` is TIER_PLAIN or TIER_QUICK. With `peeks`, whatever can be resolved unnoticed is resolved now. NULL
// if the method is too complex.
Code *quick_translate(Method *method, Tier tier, bool watched, bool peeks);
