// The ways in which `jlink --compress` packs a resource of the JDK's image.
#pragma once

#include "archive/contents.h"

// The image's table of strings. Its last byte is zero.
typedef struct {
    const char *text;
    size_t size;
} ImageStrings;

// The string at that offset, or "" if there is none.
const char *image_string(ImageStrings strings, uint64_t offset);

// Unpacks `packed` into the arena. An error names only the cause, not the file.
Contents image_unpack(Arena *arena, Contents packed, ImageStrings strings);
