// The files that watching writes, and its messages.
#pragma once

#include "util/user_path.h"

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    FILE *stream;
    char *path; // NULL for standard error
    bool failed;
} Output;

// A stream of its own on the same file, which stays open when the program closes System.in or System.err.
// Where none can be made it is `stream` itself.
FILE *output_copy_stream(FILE *stream, const char *mode);
// Standard error as it was at the first call.
FILE *output_console(void);

// "minijvm: ..." and a newline on standard error. Returns false.
bool watch_say(const char *format, ...) __attribute__((format(printf, 1, 2)));

// Each of these says why it returns false, but only once for an Output.
// An empty path is standard error, and "-" standard output. Refuses a path that names a class file, an
// archive or a source file.
bool output_open(Output *output, const char *path);
bool output_flush(Output *output);
bool output_close(Output *output);

bool path_is_stream(const char *path, FILE *stream);
