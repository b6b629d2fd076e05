// Calls from Java to the functions of native libraries.
#pragma once

#include "runtime/thread.h"

// Makes the bridge the body of a native method. Its function is looked for on the first call.
void jni_bridge_install(Method *method);
// RegisterNatives. With NULL, the function is looked for again.
void jni_bridge_register(Method *method, void *function);
