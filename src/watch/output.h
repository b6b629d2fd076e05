// The files that watching writes, and its messages.
#pragma once

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    FILE *stream;
    char *path; // NULL for standard error
    bool failed;
} Output;

// "minijvm: ..." and a newline on standard error. Returns false.
bool watch_say(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Each of these says why it returns false, but only once for an Output.
// An empty path is standard error. Refuses a path that names a class file, an archive or a source file.
bool output_open(Output *output, const char *path);
bool output_flush(Output *output);
bool output_close(Output *output);

bool path_has_extension(const char *path, const char *extension);
bool path_is_source(const char *path);
bool path_is_stream(const char *path, FILE *stream);
