// --grade: marks every submission against the tests.
#pragma once

// Returns the runner's exit status.
int grade_run(void);
