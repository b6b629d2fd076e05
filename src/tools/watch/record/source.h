// Finds the source of a watched class.
#pragma once

#include <jansson.h>

// The lines of `file` ("p/Main.java") as safe text. NULL if it is not found, or has been asked for before.
json_t *source_take_lines(const char *file);
