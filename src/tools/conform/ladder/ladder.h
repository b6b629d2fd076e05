// --ladder: tests a JVM one instruction at a time, and says which to mend next.
#pragma once

// Returns the runner's exit status.
int ladder_run(void);
