// One test: a compiled case, run on the VM in one mode and compared with what is expected of it.
#pragma once

#include "tools/conform/compile.h"
#include "tools/conform/process.h"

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
    // Only grading tells these apart.
    VERIFY_ERROR,
    LINK_ERROR,
    EXCEPTION,
    STEP_LIMIT,
    OUT_OF_MEMORY,
} Verdict;

const char *verdict_name(Verdict verdict);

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
// The same, for a caller that wants to see both runs, and will free them.
Outcome check_runs(const Case *test_case, const Compiled *compiled, const char *mode, Run *expected,
                   Run *actual);
// Sets `*status` from STEM.status, if there is one.
void check_read_status(const char *stem, int *status);
// Adds a line on a run that did not exit by itself.
Verdict check_describe_ending(Buffer *details, const Run *run);
// Writes the case's .expected, and its .status if that is not 0, from the reference.
Outcome check_record(const Case *test_case, const Compiled *compiled);
// PASSED if the case has classes, and otherwise why it has none.
Outcome check_compiled(const Compiled *compiled);
