// Structured locking (JVMS 2.11.10): a method that ends while it holds a monitor that it entered throws
// IllegalMonitorStateException. Optimised code does not check that, so only a method that cannot is
// optimised.
#pragma once

#include "runtime/class.h"

// Whether the method provably exits as many monitors as it enters, however it ends. It has no subroutines.
bool locks_are_balanced(const Method *method);
