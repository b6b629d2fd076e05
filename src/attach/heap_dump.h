// What the heap holds: all of it in a file, or a count for each class. Both collect first, and so see only
// what is alive.
#pragma once

#include "runtime/thread.h"
#include "util/buffer.h"

// Writes the HPROF format, which VisualVM, Eclipse MAT and IntelliJ read. Only the user may read the file. On
// false errno is set, and nothing is thrown.
bool heap_dump(Thread *thread, const char *path, bool overwrites);
// Appends a table of the classes, by the bytes that their instances take.
void heap_histogram(Thread *thread, Buffer *text);
