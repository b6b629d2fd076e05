// One test: a compiled case, run on the VM in one mode and compared with what is expected of it.
#pragma once

#include "tools/conform/compile.h"

typedef enum {
    PASSED,
    SKIPPED,
    COMPILE_ERROR,
    REFERENCE_FAILED,
    WRONG_OUTPUT,
    WRONG_STATUS,
    CRASHED,
    TIMED_OUT,
    TOO_MUCH_OUTPUT,
} Verdict;

typedef struct {
    Verdict verdict;
    const char *details; // whole lines of printable text; for a skipped test, the reason; NULL after a pass
    double seconds;
} Outcome;

static inline bool outcome_failed(Outcome outcome)
{
    return outcome.verdict != PASSED && outcome.verdict != SKIPPED;
}

// `mode` is an option for the VM, or "".
Outcome check_case(const Case *test_case, const Compiled *compiled, const char *mode);
// Writes the case's .expected, and its .status if that is not 0, from the reference.
Outcome check_record(const Case *test_case, const Compiled *compiled);
// PASSED if the case has classes, and otherwise why it has none.
Outcome check_compiled(const Compiled *compiled);
