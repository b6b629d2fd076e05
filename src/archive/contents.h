// What reading a file, a jar's member or a resource of the JDK gives.
#pragma once

#include "util/arena.h"

#include <stdint.h>

// No class file or manifest comes near this. A larger one is refused before it is read.
enum { CONTENTS_SIZE_LIMIT = 256 << 20 };

// Both pointers are in the caller's arena. If both are NULL, there is no such thing.
typedef struct {
    const uint8_t *bytes; // followed by a zero byte
    size_t length;
    const char *error; // names the file and the cause; not escaped for a terminal
} Contents;

// Also reads pipes. A folder counts as absent.
Contents contents_of_file(Arena *arena, const char *path);
// Reads exactly `length` bytes. On false errno is set, to ENODATA if the file ends too soon.
bool contents_read_at(int descriptor, void *bytes, size_t length, uint64_t offset);
