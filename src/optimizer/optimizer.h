// The optimiser, as the launcher sees it. It is the VM's second tier: see runtime/second_tier.h, and
// docs/interpreter.md for how it works.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Fills in `second_tier`, once in each process and before any method runs. `hot_threshold` (-Xhot) is how
// many runs of a method or a loop make it hot, or 0 for the default. With `counts_runs`, optimised code
// counts how often each of its operations runs.
void optimizer_start(uint32_t hot_threshold, bool counts_runs);

// From now on methods may be optimised, in the background too. No snapshot is to be saved after this.
// Unless `spare_work` is NULL, that thread starts now, and calls it between methods and whenever it would
// idle. It does one short piece of work, or returns false if it has none for now.
// `forecast` is what the next function gave at the end of an earlier run, or is empty. It must last.
void optimizer_allow(bool (*spare_work)(void), const void *forecast, size_t size);
// Which methods have become hot so far, so that a later run can optimise them sooner.
const void *optimizer_forecast(size_t *size);

// -Xcount: writes those counts.
void optimizer_write_counts(const char *path);
