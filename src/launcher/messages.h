// What the launcher says.
#pragma once

#include "launcher/options.h"

#include <stdio.h>

// Each prints a line on stderr, with what a terminal would obey escaped. The first returns false.
bool complain(const char *format, ...) __attribute__((format(printf, 1, 2)));
void remark(const char *format, ...) __attribute__((format(printf, 1, 2)));

void print_help(FILE *out);
// The first line has the form that scripts parse from `java -version`.
void print_version(const Options *options);
