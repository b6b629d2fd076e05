// What this process may use of the machine: all of it, or its container's share.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The launcher sets these before anything else here is called.
typedef struct {
    bool ignores_containers; // -XX:-UseContainerSupport
    bool keeps_file_limit;   // -XX:-MaxFDLimit
} MachineOptions;

extern MachineOptions machine_options;

size_t machine_memory(void);
// The processors that it may run on.
int machine_processors(void);
// The same, but no more than a container's quota of time can keep busy.
int machine_processor_share(void);
// Whether a container holds it to less memory or time than the machine has.
bool machine_is_rationed(void);
// What `ulimit -v` allows, or SIZE_MAX.
size_t machine_address_space(void);
// Whether `ulimit -v` or `-d` makes a page cost something even if it is never touched.
bool machine_counts_mappings(void);
// Raises the limit on open files as far as it can go, as java does.
void machine_allow_many_files(void);

// The tightest limits of the process's control group and of those above it. Each is 0 if there is none.
typedef struct {
    long long memory;
    long long processors; // the quota of time, rounded up
} GroupLimits;

// `root` is the folder that holds proc and sys: "" for the real ones.
GroupLimits machine_read_groups(const char *root);
