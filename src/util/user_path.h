// Paths as users type them.
#pragma once

#include <stdbool.h>

// The shell leaves a ~ alone after an option's = sign. In a list it may also follow a colon. For free().
char *path_expand_home(const char *path);
bool path_has_extension(const char *path, const char *extension);
bool path_is_source(const char *path);
// Whether it is named as a trace or a profile would be.
bool path_is_report(const char *path);
// Whether it names a class file, an archive, a script or a source file, which no output may replace.
bool path_is_program(const char *path);
