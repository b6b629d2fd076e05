// Times one workload on several VMs, in turns.
#pragma once

#include "contender.h"

enum { MAX_CONTENDERS = 12 };

typedef struct {
    double seconds;        // the median of whole-process wall time
    double peak_megabytes; // the median of peak resident memory
    const char *fault;     // why there are no figures, or NULL
} Measurement;

typedef struct {
    const char *name;
    Words arguments; // for any VM
    Measurement measurements[MAX_CONTENDERS];
} Row;

// Every run must print what the JDK's java prints, and exit with 0. The first `warm_ups` rounds are
// not counted.
void measure_row(Row *row, const Contender *contenders, size_t contender_count, int repeats, int warm_ups);
