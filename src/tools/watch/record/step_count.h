// The count of watched steps: its limit, --max-steps, and its report, --count-steps.
#pragma once

#include "runtime/thread.h"

// How many there have been. Where the recorder runs, it counts them, under the stream's lock.
extern int64_t step_count;

// For observer.step, where nothing but the count is wanted. It takes no lock and follows no frames.
void step_count_only(Thread *thread, Method *method, Slot *slots, int bci);

// On false these two have said why.
bool step_count_open(const char *path);
bool step_count_close(const char *reason);
// The program writes to standard output during this step. The caller holds the stream's lock.
void step_count_note_output(int64_t step, size_t length);
