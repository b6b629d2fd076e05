// Tells the results: to people, as TAP, and as JUnit XML.
#pragma once

#include "tools/conform/check.h"

void report_begin(size_t test_count);
// Any thread may call it.
void report_test(const char *case_name, Variant variant, const char *mode, Outcome outcome);
// Whether --fail-fast says to run no more.
bool report_should_stop(void);
// Shows this in place of the count of tests. False if stderr is no terminal, and so nothing was shown.
bool report_progress(const char *text);
// Prints each line after the prefix.
void report_print_details(const char *prefix, const char *details);
// Gives up unless the file is new, empty, or an earlier report: one that holds `signature`. Makes its folder.
void report_guard_output(const char *option, const char *path, const char *signature);
// Takes the progress line away, before other output.
void report_pause(void);
// Returns the runner's exit status.
int report_end(void);
