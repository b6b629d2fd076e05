// The JDK's classes and methods that small programs commonly use.
#pragma once

#include "runtime/thread.h"

// Loads and links those classes, and translates those methods. Initialises nothing, and leaves no exception.
void common_code_prepare(Thread *thread);
