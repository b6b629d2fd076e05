// Linking and initialisation of classes (JVMS 5.4, 5.5). Both may run Java code, and throw.
#pragma once

#include "runtime/thread.h"

bool class_link(Thread *thread, Class *class);
// True also while this very thread is still initialising the class.
bool class_initialize(Thread *thread, Class *class);
// runtime_hooks.initialized_class.
Class *class_initialize_named(Thread *thread, const char *name);
