// Child processes, each in a process group of its own that ends with it, or with the runner.
#pragma once

#include "tools/conform/lasting_strings.h"

#include <sys/resource.h>
#include <sys/types.h>

enum { MAX_JOBS = 256 };

typedef enum { RUN_EXITED, RUN_CRASHED, RUN_TIMED_OUT, RUN_FLOODED, RUN_OUTGREW } RunEnding;

typedef struct {
    RunEnding ending;
    int status; // the exit status, or the signal of a crash
    Buffer out;
    Buffer err;
} Run;

// What is left zero is as the runner's own, or as its options say. Stdin is then empty, and memory has no
// limit.
typedef struct {
    const char *input;  // a file for stdin
    const char *folder; // to run in; `environment` and `confine` need one
    Words environment;
    double timeout;
    size_t output_limit;
    size_t memory_limit; // on what is resident
    // Called in the child just before its program starts, while the runner's other threads may hold any lock
    // but malloc's. On false, with errno set, the child ends with status 127.
    bool (*confine)(const void *context);
    const void *context;
} Surroundings;

// Arranges that no child outlives the runner, whether that exits or is interrupted.
void process_set_up(void);
// Starts a child with these descriptors as its stdin, stdout and stderr.
pid_t process_start(Words command, int in, int out, int err);
// Ends what is left of the child's group, and returns the status from wait4. `usage` may be NULL.
int process_finish(pid_t child, struct rusage *usage);
// Runs a command within the time and output limits. `input` is a file for its stdin, or NULL.
Run process_run(Words command, const char *input);
Run process_run_in(Words command, const Surroundings *surroundings);
void run_free(Run *run);

double clock_seconds(void);
// Calls work(0) to work(count - 1), spread over the number of jobs asked for.
void in_parallel(size_t count, void (*work)(size_t index));
