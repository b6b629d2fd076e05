// Exceptions: raising those that operations detect, and finding handlers (JVMS 2.10).
// Both functions return where to go on, and leave that frame on top of the thread.
#pragma once

#include "runtime/thread.h"

typedef enum { FAULT_NULL, FAULT_INDEX, FAULT_DIVISION, FAULT_CAST, FAULT_STORE, FAULT_ASSUMPTION } Fault;

// The top frame's operation cannot go on. `object` is the array, or the object that was cast or stored;
// `detail` is the index, or the class.
uint32_t *raise_fault(Thread *thread, Fault fault, Ref object, uint32_t detail);

// An exception is pending. If no frame catches it, this goes back to the C code that called Java.
uint32_t *unwind_to_handler(Thread *thread);
