// Tells the results: to people, as TAP, and as JUnit XML.
#pragma once

#include "tools/conform/check.h"

void report_begin(size_t test_count);
// Any thread may call it.
void report_test(const char *case_name, Variant variant, const char *mode, Outcome outcome);
// Takes the progress line away, before other output.
void report_pause(void);
// Returns the runner's exit status.
int report_end(void);
